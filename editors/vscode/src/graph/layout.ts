// Places the nodes and routes the edges.

import { type EdgeLabel, Graph as Layout, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";
import type { Graph, GraphNode } from "./protocol";

/** These go with the sizes of the monospaced text in the style sheet. */
const NODE_LETTER_WIDTH = 7.3;
const EDGE_LETTER_WIDTH = 6.1;
export const LINE_HEIGHT = 15;
const PADDING = 8;

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Picture {
  width: number;
  height: number;
  /** `x` and `y` are those of the centre. */
  nodes: (Box & { node: GraphNode })[];
  edges: (Point & { points: Point[]; label: string; from: number; to: number })[];
}

export function linesOf(node: GraphNode): string[] {
  return node.names ? [node.label, node.names] : [node.label];
}

export function layOut(graph: Graph): Picture {
  const placed = new Layout<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  placed.setGraph({ nodesep: 20, edgesep: 12, ranksep: 28, marginx: 20, marginy: 20 });

  graph.nodes.forEach((node, index) => {
    const lines = linesOf(node);
    const width = Math.max(...lines.map((line) => line.length)) * NODE_LETTER_WIDTH + 2 * PADDING;
    placed.setNode(String(index), { width, height: lines.length * LINE_HEIGHT + PADDING });
  });
  graph.edges.forEach(({ from, to, label }, index) => {
    const size = { width: label.length * EDGE_LETTER_WIDTH, height: 12, labelpos: "c" as const };
    placed.setEdge(String(from), String(to), size, String(index));
  });
  layout(placed);

  const nodes = graph.nodes.map((node, index) => {
    const { x = 0, y = 0, width, height } = placed.node(String(index));
    return { x, y, width, height, node };
  });
  const edges = graph.edges.map((edge, index) => {
    const { x = 0, y = 0, points = [] } = placed.edge(String(edge.from), String(edge.to), String(index));
    return { ...edge, x, y, points };
  });

  const { width = 0, height = 0 } = placed.graph();
  return { width, height, nodes, edges };
}
