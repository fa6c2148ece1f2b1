// Shows beside a test what FileCheck is given.

import * as vscode from "vscode";
import type { Server } from "../server";
import { runTest } from "./request";

const SCHEME = "mlir-output";

export class TestOutput implements vscode.TextDocumentContentProvider {
  /** By the URI of the output. */
  private readonly texts = new Map<string, string>();

  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly server: Server) {}

  register(): vscode.Disposable[] {
    return [
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.workspace.onDidCloseTextDocument((document) => this.texts.delete(document.uri.toString())),
    ];
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.texts.get(uri.toString()) ?? "Run the test again to see its output.";
  }

  private uriOf(file: vscode.Uri): vscode.Uri {
    return vscode.Uri.from({ scheme: SCHEME, path: `${file.path}.output` });
  }

  isShown(file: vscode.Uri): boolean {
    return this.editorOf(file) !== undefined;
  }

  private editorOf(file: vscode.Uri): vscode.TextEditor | undefined {
    const uri = this.uriOf(file).toString();
    return vscode.window.visibleTextEditors.find((editor) => editor.document.uri.toString() === uri);
  }

  /** The cursor stays in the test. `nearest` is a line of the output to bring into view. */
  async show(file: vscode.Uri, line: number | undefined, nearest?: string | null): Promise<void> {
    const output = (await runTest(this.server, "output", file, line)).output ?? "";
    const uri = this.uriOf(file);
    this.texts.set(uri.toString(), output);
    this.changed.fire(uri);

    if (!this.isShown(file)) {
      // This language is highlighted as MLIR, but no language server checks it.
      await vscode.languages.setTextDocumentLanguage(await vscode.workspace.openTextDocument(uri), "mlir-preview");
      this.texts.set(uri.toString(), output);

      // Without `background`, the output's group would become the active one, and take Ctrl+S.
      const options = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, background: true, preview: false };
      await vscode.commands.executeCommand("vscode.open", uri, options);
    }

    const index = output.split("\n").findIndex((text) => text.trim() === nearest);
    if (index >= 0) {
      this.editorOf(file)?.revealRange(new vscode.Range(index, 0, index, 0), vscode.TextEditorRevealType.InCenter);
    }
  }
}
