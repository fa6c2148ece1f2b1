// Sets a project up, and shows which dialects are loaded.

import * as vscode from "vscode";
import { messageOf } from "./messages";
import type { Server } from "./server";

const STATUS_URI = vscode.Uri.from({ scheme: "mlir-status", path: "MLIR Status" });

export class Project implements vscode.TextDocumentContentProvider {
  private status = "";

  /** The file whose project was last asked about. It stays the subject while the status itself is in view. */
  private subject: vscode.TextDocument | undefined;

  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly server: Server) {}

  register(): vscode.Disposable[] {
    return [
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(STATUS_URI.scheme, this),
      vscode.commands.registerCommand("mlir-analyzer.init", () => this.setUp()),
      vscode.commands.registerCommand("mlir-analyzer.status", () => this.showStatus()),
    ];
  }

  provideTextDocumentContent(): string {
    return this.status;
  }

  /** Asks about the project of the file in view. Gives nothing if that fails, and tells the user why. */
  private async request<Answer>(method: string): Promise<Answer | undefined> {
    const client = await this.server.started();
    if (!client) {
      return void vscode.window.showWarningMessage("This command needs this extension's server.");
    }

    const active = vscode.window.activeTextEditor?.document;
    if (active?.uri.scheme !== STATUS_URI.scheme) {
      this.subject = active;
    }

    const textDocument = this.subject && client.code2ProtocolConverter.asTextDocumentIdentifier(this.subject);
    try {
      return await client.sendRequest<Answer>(method, { textDocument });
    } catch (error) {
      return void vscode.window.showErrorMessage(messageOf(error));
    }
  }

  private async setUp(): Promise<void> {
    const answer = await this.request<{ uri: string | null }>("mlir/init");
    if (answer?.uri) {
      await vscode.window.showTextDocument(vscode.Uri.parse(answer.uri), { preview: false });
    }
  }

  private async showStatus(): Promise<void> {
    const answer = await this.request<{ text: string }>("mlir/status");
    if (!answer) {
      return;
    }

    this.status = answer.text;
    this.changed.fire(STATUS_URI);
    await vscode.window.showTextDocument(STATUS_URI, { preview: false });
  }
}
