// Draws a rule across each line that splits a file into chunks.

import * as vscode from "vscode";

const LANGUAGES = ["mlir", "mlir-preview"];
const SEPARATOR = /^\s*\/\/ -----\s*($|\/\/)/;

/** Only the lines in view and this many around them are searched, so that the cost does not grow with the file. */
const MARGIN_LINES = 100;

function separatorsInView(editor: vscode.TextEditor): vscode.Range[] {
  const separators = new Map<number, vscode.Range>();
  for (const visible of editor.visibleRanges) {
    const first = Math.max(visible.start.line - MARGIN_LINES, 0);
    const last = Math.min(visible.end.line + MARGIN_LINES, editor.document.lineCount - 1);

    for (let index = first; index <= last; index++) {
      const line = editor.document.lineAt(index);
      if (SEPARATOR.test(line.text)) {
        separators.set(index, line.range);
      }
    }
  }
  return [...separators.values()];
}

export function registerDividers(): vscode.Disposable[] {
  const divider = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    borderStyle: "solid",
    borderWidth: "1px 0 0 0",
    borderColor: new vscode.ThemeColor("editorLineNumber.foreground"),
    backgroundColor: new vscode.ThemeColor("textCodeBlock.background"),
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });

  const draw = (): void => {
    for (const editor of vscode.window.visibleTextEditors) {
      if (LANGUAGES.includes(editor.document.languageId)) {
        editor.setDecorations(divider, separatorsInView(editor));
      }
    }
  };

  draw();
  return [
    divider,
    vscode.window.onDidChangeVisibleTextEditors(draw),
    vscode.window.onDidChangeTextEditorVisibleRanges(draw),
    vscode.workspace.onDidChangeTextDocument(draw),
  ];
}
