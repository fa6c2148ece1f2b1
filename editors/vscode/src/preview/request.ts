// Asks the server what passes would do to a file.

import type * as vscode from "vscode";
import type { LanguageClient, Range, TextEdit } from "vscode-languageclient/node";

/** The answer to `mlir/preview`. */
interface Answer {
  text: string;
  /** For the passes of the user's compiler: what that prints without them. */
  before?: string;
  version: number;
  edits: TextEdit[];
  notes: string[];
  /** An older server, chosen with `server.path`, sends none. */
  noteRanges?: Range[];
}

export interface Note {
  sentence: string;
  range: vscode.Range | undefined;
}

export interface Passes {
  names: string[];
  /** Whether they are those of the user's compiler, which may also be given a line of the one chunk to take. */
  compiler?: boolean;
  line?: number;
}

/** What `passes` make of one version of `source`. */
export interface Preview {
  source: vscode.TextDocument;
  passes: Passes;
  version: number;
  before: string;
  after: string;
  edits: vscode.TextEdit[];
  notes: Note[];
}

export async function requestPreview(
  client: LanguageClient,
  source: vscode.TextDocument,
  passes: Passes,
): Promise<Preview> {
  const version = source.version;
  const before = source.getText();

  const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(source);
  const params = { textDocument, passes: passes.names, compiler: passes.compiler, line: passes.line };
  const answer = await client.sendRequest<Answer>("mlir/preview", params);
  if (answer.version > version) {
    // A later edit has overtaken the request, so the answer does not belong to `before`.
    return requestPreview(client, source, passes);
  }

  const converter = client.protocol2CodeConverter;
  const edits = await converter.asTextEdits(answer.edits);
  const notes = answer.notes.map((sentence, index) => ({
    sentence,
    range: converter.asRange(answer.noteRanges?.[index]),
  }));
  return { source, passes, version: answer.version, before: answer.before ?? before, after: answer.text, edits, notes };
}

export function hasChanges(preview: Preview): boolean {
  return preview.passes.compiler ? preview.before !== preview.after : preview.edits.length > 0;
}

export function isCurrent(preview: Preview): boolean {
  return !preview.source.isClosed && preview.source.version === preview.version;
}

/** The passes as a command line spells them. */
export function flagsOf(preview: Preview): string {
  return preview.passes.names.map((pass) => (pass.includes("(") ? pass : pass.replace(/^-*/, "--"))).join(" ");
}
