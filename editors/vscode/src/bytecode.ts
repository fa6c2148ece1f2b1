// Shows a file of bytecode as text, and saves that text as bytecode again. The user's compiler does both.

import * as vscode from "vscode";
import { messageOf } from "./messages";
import type { Server } from "./server";

const SCHEME = "mlir-bytecode";

/** Makes the text an MLIR file to the editor, and keeps it from being opened as bytecode again. */
const EXTENSION = ".mlir";

function fileOf(text: vscode.Uri): vscode.Uri {
  return text.with({ scheme: "file", path: text.path.slice(0, -EXTENSION.length) });
}

function refuse(): never {
  throw vscode.FileSystemError.NoPermissions("Only the text of a file of bytecode can be read and written here.");
}

export class Bytecode implements vscode.FileSystemProvider, vscode.CustomReadonlyEditorProvider {
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changed.event;

  readonly readDirectory = refuse;
  readonly createDirectory = refuse;
  readonly delete = refuse;
  readonly rename = refuse;

  constructor(private readonly server: Server) {}

  register(): vscode.Disposable[] {
    return [
      this.changed,
      vscode.workspace.registerFileSystemProvider(SCHEME, this, { isCaseSensitive: true }),
      vscode.window.registerCustomEditorProvider("mlir-analyzer.bytecode", this),
      vscode.commands.registerCommand("mlir-analyzer.openBytecode", () => this.chooseAndOpen()),
    ];
  }

  private async open(file: vscode.Uri, viewColumn?: vscode.ViewColumn): Promise<void> {
    const text = file.with({ scheme: SCHEME, path: file.path + EXTENSION });

    try {
      await vscode.window.showTextDocument(await vscode.workspace.openTextDocument(text), { viewColumn, preview: false });
    } catch (error) {
      // VS Code buries the server's reason under two sentences of its own.
      const reason: unknown = await this.readFile(text).then(() => error, (failure: unknown) => failure);
      void vscode.window.showErrorMessage(messageOf(reason));
    }
  }

  private async chooseAndOpen(): Promise<void> {
    const [file] = (await vscode.window.showOpenDialog({ title: "Open Bytecode as Text" })) ?? [];
    if (file) {
      await this.open(file);
    }
  }

  openCustomDocument(uri: vscode.Uri): vscode.CustomDocument {
    return { uri, dispose: () => undefined };
  }

  /** The tab of the bytecode gives way to that of its text. */
  resolveCustomEditor(document: vscode.CustomDocument, panel: vscode.WebviewPanel): void {
    void this.open(document.uri, panel.viewColumn).then(() => panel.dispose());
  }

  watch(uri: vscode.Uri): vscode.Disposable {
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(fileOf(uri), "*"));
    watcher.onDidChange(() => this.changed.fire([{ type: vscode.FileChangeType.Changed, uri }]));
    return watcher;
  }

  stat(uri: vscode.Uri): Thenable<vscode.FileStat> {
    return vscode.workspace.fs.stat(uri.path.endsWith(EXTENSION) ? fileOf(uri) : uri.with({ scheme: "file" }));
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    const client = await this.server.runningClient();
    const answer = await client.sendRequest<{ text: string }>("mlir/readBytecode", { uri: fileOf(uri).toString() });
    return Buffer.from(answer.text);
  }

  async writeFile(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    const client = await this.server.runningClient();
    await client.sendRequest("mlir/writeBytecode", { uri: fileOf(uri).toString(), text: Buffer.from(content).toString() });
  }
}
