// The answer to `mlir/graph`, and the messages between the extension and the panel's page.

import type { Range } from "vscode-languageclient/node";

export interface GraphNode {
  kind: "argument" | "constant" | "op" | "return";
  label: string;
  names: string;
  range: Range;
  nameRange: Range;
  hasHiddenNeighbours: boolean;
}

export interface Graph {
  title: string;
  nodes: GraphNode[];
  edges: { from: number; to: number; label: string }[];
  /** How many nodes there are, with those that are left out. */
  total: number;
}

/** `current` is the index of the node at the cursor, or -1. */
export interface ToPage {
  graph?: Graph;
  current: number;
}

export type FromPage = { kind: "ready" } | { kind: "clicked"; node: number };
