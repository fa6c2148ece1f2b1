// Shows what passes would do to a file, in a read-only diff beside it.

import { basename } from "node:path";
import * as vscode from "vscode";
import type { TextEdit } from "vscode-languageclient/node";
import { type Server, settings } from "./server";

const SCHEME = "mlir-preview";

/** The answer to `mlir/preview`. */
interface Preview {
  text: string;
  version: number;
  edits: TextEdit[];
  notes: string[];
}

interface Shown {
  source: vscode.TextDocument;
  preview: Preview;
  uri: vscode.Uri;
}

function tabsOf(uri: vscode.Uri): vscode.Tab[] {
  const shows = ({ input }: vscode.Tab): boolean =>
    input instanceof vscode.TabInputTextDiff && input.modified.toString() === uri.toString();
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs).filter(shows);
}

/** A notification turns `[text](target)` into a link, and the server's messages quote the user's text. */
function plain(message: string): string {
  return message.replaceAll("](", "] (");
}

export class Previews implements vscode.TextDocumentContentProvider {
  private shown: Shown | undefined;
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly server: Server) {}

  register(): vscode.Disposable[] {
    return [
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.workspace.onDidSaveTextDocument((document) => this.onSave(document)),
      vscode.commands.registerCommand("mlir-analyzer.preview", () => this.pickPass()),
      vscode.commands.registerCommand("mlir-analyzer.applyPreview", () => this.apply()),
    ];
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.shown?.uri.toString() === uri.toString() ? this.shown.preview.text : "";
  }

  private async onSave(document: vscode.TextDocument): Promise<void> {
    if (document.languageId === "mlir" && settings().get<boolean>("preview.onSave")) {
      await this.request(document, settings().get<string[]>("preview.passes", []));
    }
  }

  private async pickPass(): Promise<void> {
    const active = vscode.window.activeTextEditor?.document;
    const source = active?.uri.scheme === SCHEME ? this.shown?.source : active;
    const passes: { name: string; summary: string }[] =
      this.server.client?.initializeResult?.capabilities.experimental?.passes ?? [];
    const items = passes.map((pass) => ({ label: pass.name, description: pass.summary }));
    const picked = await vscode.window.showQuickPick(items, { placeHolder: "The pass to preview" });
    const preview = source && picked && (await this.request(source, [picked.label]));
    const notes = preview ? [...(preview.edits.length > 0 ? [] : ["Nothing changes."]), ...preview.notes] : [];
    if (notes.length > 0) {
      void vscode.window.showInformationMessage(plain(notes.join(" ")));
    }
  }

  private async request(source: vscode.TextDocument, passes: string[]): Promise<Preview | undefined> {
    const client = this.server.client;
    const textDocument = client?.code2ProtocolConverter.asTextDocumentIdentifier(source);
    try {
      const preview = await client?.sendRequest<Preview>("mlir/preview", { textDocument, passes });
      if (preview && preview.edits.length > 0) {
        await this.show(source, preview);
      } else if (this.shown?.source === source) {
        await this.close();
      }
      return preview;
    } catch (error) {
      void vscode.window.showErrorMessage(plain(error instanceof Error ? error.message : String(error)));
      return undefined;
    }
  }

  private async show(source: vscode.TextDocument, preview: Preview): Promise<void> {
    if (this.shown?.source !== source) {
      await this.close();
    }
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `${source.uri.path}.mlir` });
    this.shown = { source, preview, uri };
    this.changed.fire(uri);
    const viewColumn = tabsOf(uri)[0]?.group.viewColumn ?? vscode.ViewColumn.Beside;
    const title = `Preview of ${basename(source.uri.path)}`;
    await vscode.commands.executeCommand("vscode.diff", source.uri, uri, title, { viewColumn, preserveFocus: true });
  }

  private async close(): Promise<void> {
    const tabs = this.shown ? tabsOf(this.shown.uri) : [];
    this.shown = undefined;
    await vscode.window.tabGroups.close(tabs, true);
  }

  private async apply(): Promise<void> {
    const [shown, client] = [this.shown, this.server.client];
    if (!shown || !client) {
      return void vscode.window.showWarningMessage("There is no preview to apply.");
    }
    const edit = new vscode.WorkspaceEdit();
    edit.set(shown.source.uri, await client.protocol2CodeConverter.asTextEdits(shown.preview.edits));
    if (shown.source.isClosed || shown.source.version !== shown.preview.version) {
      return void vscode.window.showWarningMessage("The file has changed since the preview. Save it for a new one.");
    }
    await vscode.workspace.applyEdit(edit);
    await this.close();
  }
}
