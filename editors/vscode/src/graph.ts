// The panel that pictures a function's data flow, and follows the cursor.

import * as vscode from "vscode";
import type { Range } from "vscode-languageclient/node";
import type { FromPage, Graph, ToPage } from "./graph/protocol";
import { columnOf } from "./preview/tab";
import { cursorOf, request } from "./request";
import type { Server } from "./server";

/** The cursor or the text has to rest for this long before the picture follows. */
const REST_MS = 150;

function rangeOf({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

/** The index of the innermost node at the position, or -1. The indentation before an op counts as the op's. */
function nodeAt(graph: Graph, position: vscode.Position): number {
  const ranges = graph.nodes.map((node) => rangeOf(node.range));
  const innermost = ranges.findLastIndex((range) => range.contains(position));
  const onLine = ranges.findIndex((range) => range.start.line === position.line);

  return onLine >= 0 && ranges[innermost]?.start.line !== position.line ? onLine : innermost;
}

function pageHtml(webview: vscode.Webview, folder: vscode.Uri): string {
  const address = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  const policy = `default-src 'none'; script-src ${webview.cspSource}; style-src ${webview.cspSource}`;

  return `<!DOCTYPE html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy}">
        <link rel="stylesheet" href="${address("graph.css")}">
      </head>
      <body><script src="${address("graph.js")}"></script></body>
    </html>`;
}

/** What the panel shows. */
interface Subject {
  document: vscode.TextDocument;
  version: number;
  graph: Graph;
  /** For the dependencies of a value: where it stands. The picture then stays with that value. */
  pinned?: vscode.Position;
}

export class GraphPanel {
  private panel: vscode.WebviewPanel | undefined;
  private subject: Subject | undefined;
  private current = -1;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly server: Server,
    private readonly extensionUri: vscode.Uri,
  ) {}

  register(): vscode.Disposable[] {
    return [
      vscode.commands.registerTextEditorCommand("mlir-analyzer.graph", (editor) => void this.open(editor)),
      vscode.commands.registerTextEditorCommand(
        "mlir-analyzer.graphDependencies",
        (editor) => void this.open(editor, editor.selection.active),
      ),
      vscode.window.onDidChangeTextEditorSelection(() => this.followSoon()),
      vscode.window.onDidChangeActiveTextEditor(() => this.followSoon()),
      vscode.workspace.onDidChangeTextDocument((change) => this.onEdit(change)),
      new vscode.Disposable(() => this.panel?.dispose()),
    ];
  }

  private async open(editor: vscode.TextEditor, pinned?: vscode.Position): Promise<void> {
    const subject = await this.ask(editor, pinned);
    if (subject === null) {
      return void vscode.window.showInformationMessage("Put the cursor in a function.");
    }

    if (subject) {
      this.panel ??= this.createPanel();
      this.panel.reveal(undefined, true);
      this.show(subject, editor);
    }
  }

  private createPanel(): vscode.WebviewPanel {
    const folder = vscode.Uri.joinPath(this.extensionUri, "out");
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const options = { enableScripts: true, localResourceRoots: [folder] };
    const panel = vscode.window.createWebviewPanel("mlir-analyzer.graph", "Data Flow", place, options);

    // The page is loaded anew whenever its tab comes back into view.
    panel.webview.onDidReceiveMessage((message: FromPage) =>
      message.kind === "ready" ? this.post(this.subject?.graph) : this.goTo(message.node),
    );
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.subject = undefined;
    });
    panel.webview.html = pageHtml(panel.webview, folder);
    return panel;
  }

  /** `null` outside any function. */
  private async ask(editor: vscode.TextEditor, pinned?: vscode.Position): Promise<Subject | null | undefined> {
    const { document } = editor;
    const version = document.version;

    const pin = pinned && { position: { line: pinned.line, character: pinned.character }, dependencies: true };
    const graph = await request<Graph | null>(this.server, "mlir/graph", { ...cursorOf(editor), ...pin });
    return graph && { document, version, graph, pinned };
  }

  private show(subject: Subject, editor: vscode.TextEditor): void {
    const isSame = JSON.stringify(subject.graph) === JSON.stringify(this.subject?.graph);

    this.subject = subject;
    this.current = nodeAt(subject.graph, editor.selection.active);
    this.post(isSame ? undefined : subject.graph);
  }

  private post(graph?: Graph): void {
    const message: ToPage = { graph, current: this.current };
    void this.panel?.webview.postMessage(message);
  }

  private onEdit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const subject = this.subject;
    if (document !== subject?.document) {
      return;
    }

    for (const { range, text } of contentChanges) {
      if (subject.pinned && range.end.line <= subject.pinned.line && range.start.isBefore(subject.pinned)) {
        subject.pinned = subject.pinned.translate(text.split("\n").length - 1 - (range.end.line - range.start.line));
      }
    }
    this.followSoon();
  }

  private followSoon(): void {
    clearTimeout(this.timer);
    this.timer = this.panel && setTimeout(() => void this.follow(), REST_MS);
  }

  private async follow(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const subject = this.subject;
    const isSameFile = editor?.document === subject?.document;
    if (!subject || editor?.document.languageId !== "mlir" || (subject.pinned && !isSameFile)) {
      return;
    }

    // The picture is laid out again only when the cursor comes to its rim or leaves it.
    const node = subject.graph.nodes[nodeAt(subject.graph, editor.selection.active)];
    const isCurrent = isSameFile && editor.document.version === subject.version;
    if (isCurrent && (subject.pinned || (node && !node.hasHiddenNeighbours))) {
      return this.show(subject, editor);
    }

    const followed = await this.ask(editor, subject.pinned);
    if (followed && this.subject === subject) {
      this.show(followed, editor);
    }
  }

  private async goTo(index: number): Promise<void> {
    const node = this.subject?.graph.nodes[index];
    if (this.subject && node) {
      const { document } = this.subject;
      const viewColumn = columnOf(document) ?? vscode.ViewColumn.One;
      await vscode.window.showTextDocument(document, { viewColumn, selection: rangeOf(node.nameRange) });
    }
  }
}
