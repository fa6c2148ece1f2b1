// Asks the server for a workspace's tests, and to run one.

import * as vscode from "vscode";
import type { Range, TextEdit } from "vscode-languageclient/node";
import type { Server } from "../server";

export type Task = "run" | "update" | "output";

export interface Failure {
  range: Range;
  message: string;
  expected: string | null;
  actual: string | null;
  notes: string[];
}

/** The answer to `mlir/runTest`. */
export interface Ran {
  outcome: "passed" | "failed" | "skipped" | "updated";
  failures: Failure[];
  log: string;
  output: string | null;
  refusal: string | null;
  edits: TextEdit[];
  version: number | null;
}

/** The answer to `mlir/tests`. */
interface Tests {
  files: string[];
  cases: { name: string; range: Range }[];
}

export function asRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export async function listTests(server: Server, file?: vscode.Uri): Promise<Tests> {
  const client = await server.runningClient();
  return client.sendRequest<Tests>("mlir/tests", { textDocument: file && { uri: file.toString() } });
}

/** Without a `line`, the task is about the whole file. */
export async function runTest(
  server: Server,
  task: Task,
  file: vscode.Uri,
  line: number | undefined,
  token?: vscode.CancellationToken,
): Promise<Ran> {
  if (!vscode.workspace.isTrusted) {
    throw new Error("A test runs the commands in its RUN lines, so the workspace must be trusted.");
  }

  const client = await server.runningClient();
  const params = { textDocument: { uri: file.toString() }, line, task };
  return token ? client.sendRequest<Ran>("mlir/runTest", params, token) : client.sendRequest<Ran>("mlir/runTest", params);
}
