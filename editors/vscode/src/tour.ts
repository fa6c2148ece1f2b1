// Opens the tour, as the walkthrough does.

import * as vscode from "vscode";

const NAME = "tour.mlir";

/** The user edits and saves a copy. It is a fresh one, unless it is still open. */
export async function openTour(context: vscode.ExtensionContext): Promise<void> {
  const copy = vscode.Uri.file(vscode.Uri.joinPath(context.globalStorageUri, NAME).fsPath);
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  const open = tabs.find(({ input }) => input instanceof vscode.TabInputText && input.uri.fsPath === copy.fsPath);

  if (!open) {
    const original = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(context.extensionUri, "out", NAME));
    await vscode.workspace.fs.writeFile(copy, original);
  }

  // The walkthrough is no text editor, and stays in view.
  const column = vscode.window.activeTextEditor ? vscode.ViewColumn.Active : vscode.ViewColumn.Beside;
  await vscode.window.showTextDocument(copy, { preview: false, viewColumn: open?.group.viewColumn ?? column });
}
