// What the commands for logs and models have in common: asking the server, and showing text that is no file.

import * as vscode from "vscode";
import { plain } from "./messages";
import type { Server } from "./server";

/** Gives nothing if the request fails, and tells the user why. */
export async function request<Answer>(server: Server, method: string, params: object): Promise<Answer | undefined> {
  const client = await server.started();
  if (!client) {
    return void vscode.window.showWarningMessage("This command needs this extension's server.");
  }

  try {
    return await client.sendRequest<Answer>(method, params);
  } catch (error) {
    return void vscode.window.showWarningMessage(plain(error instanceof Error ? error.message : String(error)));
  }
}

/** The file in the active tab. VS Code gives extensions no editor for one of more than 50 MB. */
export function activeUri(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputText ? input.uri : vscode.window.activeTextEditor?.document.uri;
}

/** The parameters of a request about the cursor. */
export function cursorOf(editor: vscode.TextEditor): object {
  const { line, character } = editor.selection.active;
  return { textDocument: { uri: editor.document.uri.toString() }, position: { line, character } };
}

/** Opens a file with the cursor at the position. */
export async function reveal(uri: vscode.Uri, line: number, character = 0): Promise<void> {
  const selection = new vscode.Range(line, character, line, character);
  await vscode.commands.executeCommand("vscode.open", uri, { selection, preview: false });
}

/** The read-only documents of one scheme. Each is kept until VS Code closes it. */
export class Views<View extends { text: string }> implements vscode.TextDocumentContentProvider {
  private readonly views = new Map<string, View>();

  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  constructor(readonly scheme: string) {}

  register(): vscode.Disposable[] {
    const forget = (document: vscode.TextDocument): void => {
      // A change of language closes a document and opens it again.
      if (document.isClosed) {
        this.views.delete(document.uri.toString());
      }
    };

    return [
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(this.scheme, this),
      vscode.workspace.onDidCloseTextDocument(forget),
    ];
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.get(uri)?.text ?? "";
  }

  get(uri: vscode.Uri): View | undefined {
    return this.views.get(uri.toString());
  }

  /** The end of `path` names the tab, and chooses the language. */
  set(path: string, view: View): vscode.Uri {
    const uri = vscode.Uri.from({ scheme: this.scheme, path });

    this.views.set(uri.toString(), view);
    this.changed.fire(uri);
    return uri;
  }
}
