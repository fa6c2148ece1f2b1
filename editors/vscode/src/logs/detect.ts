// A pass log may have any extension, so it is known by its text.

import * as vscode from "vscode";

/** The languages that VS Code gives to `.log`, `.txt` and unknown extensions. */
const PLAIN_LANGUAGES = ["log", "plaintext"];
const HEADER = /^(\S\[[\d;]*m)*\/\/ (-----\/\/|\*\*\*) IR Dump /m;

/** The compiler's messages may come before the first dump. */
const SEARCHED_LINES = 1000;

export function mayBeLog(document: vscode.TextDocument): boolean {
  return PLAIN_LANGUAGES.includes(document.languageId);
}

export function registerLogDetection(): vscode.Disposable {
  // A file that the user turns back into plain text stays so.
  const detected = new Set<string>();

  const detect = async (document: vscode.TextDocument): Promise<void> => {
    const key = document.uri.toString();
    const isCandidate = mayBeLog(document) && document.uri.scheme !== "output" && !detected.has(key);

    if (isCandidate && HEADER.test(document.getText(new vscode.Range(0, 0, SEARCHED_LINES, 0)))) {
      detected.add(key);
      await vscode.languages.setTextDocumentLanguage(document, "mlir");
    }
  };
  const forget = (document: vscode.TextDocument): void => {
    if (document.isClosed) {
      detected.delete(document.uri.toString());
    }
  };

  vscode.workspace.textDocuments.forEach((document) => void detect(document));
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(detect),
    vscode.workspace.onDidCloseTextDocument(forget),
  );
}
