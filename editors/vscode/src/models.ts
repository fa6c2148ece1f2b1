// The commands for whole models: an op's source, statistics, and the file without its weights.

import { posix } from "node:path";
import * as vscode from "vscode";
import type { Location } from "vscode-languageclient/node";
import { activeUri, cursorOf, request, reveal, Views } from "./request";
import type { Server } from "./server";

export class Models {
  private readonly views = new Views("mlir-view");

  constructor(private readonly server: Server) {}

  register(): vscode.Disposable[] {
    return [
      ...this.views.register(),
      vscode.commands.registerTextEditorCommand("mlir-analyzer.goToSource", (editor) => void this.goToSource(editor)),
      vscode.commands.registerTextEditorCommand("mlir-analyzer.stats", (editor) => void this.showStatistics(editor)),
      vscode.commands.registerCommand("mlir-analyzer.withoutConstants", (uri?: vscode.Uri) =>
        this.showWithoutConstants(uri),
      ),
    ];
  }

  private async goToSource(editor: vscode.TextEditor): Promise<void> {
    const source = await request<Location>(this.server, "mlir/source", cursorOf(editor));
    await (source && reveal(vscode.Uri.parse(source.uri), source.range.start.line, source.range.start.character));
  }

  private async showStatistics(editor: vscode.TextEditor): Promise<void> {
    const statistics = await request<{ text: string }>(this.server, "mlir/stats", cursorOf(editor));
    if (statistics) {
      const uri = this.views.set(`${editor.document.uri.path} statistics`, statistics);
      await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, preview: false });
    }
  }

  private async showWithoutConstants(file = activeUri()): Promise<void> {
    if (!file) {
      return void vscode.window.showWarningMessage("Open an MLIR file first.");
    }

    const line = vscode.window.activeTextEditor?.selection.active.line ?? 0;
    const textDocument = { uri: file.toString() };
    const view = await request<{ text: string }>(this.server, "mlir/withoutConstants", { textDocument });

    const { dir, name } = posix.parse(file.path);
    await (view && reveal(this.views.set(posix.join(dir, `${name} (without constants).mlir`), view), line));
  }
}
