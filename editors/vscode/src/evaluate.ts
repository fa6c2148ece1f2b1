// Runs a function on arguments that the user gives, and shows every value beside its name until the next edit.

import * as vscode from "vscode";
import type { LanguageClient, Position, Range } from "vscode-languageclient/node";
import { plain } from "./messages";
import type { Server } from "./server";

/** The answer to `mlir/parameters`. */
interface Signature {
  name: string;
  parameters: { name: string; type: string; example: string }[];
}

/** The answer to `mlir/evaluate`. */
interface Evaluation {
  version: number;
  values: { position: Position; text: string }[];
  results: string[];
  output: string;
  stop?: { range: Range; message: string };
}

function decorationAt(position: vscode.Position, text: string, color: string): vscode.DecorationOptions {
  const after = { contentText: text, color: new vscode.ThemeColor(color) };
  return { range: new vscode.Range(position, position), renderOptions: { after } };
}

export class Evaluations {
  /** What each document shows now. */
  private readonly shown = new WeakMap<vscode.TextDocument, vscode.DecorationOptions[]>();

  /** The last answer for each parameter, which is offered again. */
  private readonly answers = new Map<string, string>();

  private running: vscode.CancellationTokenSource | undefined;
  private output: vscode.OutputChannel | undefined;

  private readonly decoration = vscode.window.createTextEditorDecorationType({
    after: { margin: "0 0 0 1ch", backgroundColor: new vscode.ThemeColor("editor.inlineValuesBackground") },
  });

  constructor(private readonly server: Server) {}

  register(): vscode.Disposable[] {
    return [
      this.decoration,
      { dispose: () => this.output?.dispose() },
      vscode.commands.registerCommand("mlir-analyzer.evaluate", (uri?: string, line?: number) => this.start(uri, line)),
      vscode.commands.registerCommand("mlir-analyzer.clearEvaluation", () => {
        this.running?.cancel();
        vscode.workspace.textDocuments.forEach((document) => this.clear(document));
      }),
      vscode.window.onDidChangeVisibleTextEditors(() => this.draw()),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) {
          this.clear(document);
        }
      }),
    ];
  }

  private draw(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      editor.setDecorations(this.decoration, this.shown.get(editor.document) ?? []);
    }
  }

  private clear(document: vscode.TextDocument): void {
    if (this.shown.delete(document)) {
      this.draw();
    }
  }

  /** A lens gives the file and the line. From the command palette, they are those of the cursor. */
  private async start(uri: string | undefined, line: number | undefined): Promise<void> {
    const client = this.server.client;
    const editor = vscode.window.activeTextEditor;
    const document = uri ? await vscode.workspace.openTextDocument(vscode.Uri.parse(uri)) : editor?.document;
    if (!client || document?.languageId !== "mlir") {
      return void vscode.window.showWarningMessage("Evaluate needs an MLIR file and this extension's server.");
    }

    try {
      await this.evaluate(client, document, line ?? editor?.selection.active.line ?? 0);
    } catch (error) {
      void vscode.window.showErrorMessage(plain(error instanceof Error ? error.message : String(error)));
    }
  }

  private async evaluate(client: LanguageClient, document: vscode.TextDocument, line: number): Promise<void> {
    const place = { textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document), line };
    const signature = await client.sendRequest<Signature>("mlir/parameters", place);
    const given = await this.askForArguments(document, signature);
    if (!given) {
      return;
    }

    this.running?.cancel();
    this.running = new vscode.CancellationTokenSource();
    const token = this.running.token;

    const request = client.sendRequest<Evaluation>("mlir/evaluate", { ...place, arguments: given }, token);
    const evaluation = await request.catch((error: unknown) => {
      if (!token.isCancellationRequested) {
        throw error;
      }
    });
    if (evaluation && !token.isCancellationRequested && evaluation.version === document.version) {
      this.show(client, document, signature.name, evaluation);
    }
  }

  /** Gives nothing if the user cancels. */
  private async askForArguments(document: vscode.TextDocument, signature: Signature): Promise<string[] | undefined> {
    const given: string[] = [];

    for (const parameter of signature.parameters) {
      const key = [document.uri.toString(), signature.name, parameter.name, parameter.type].join(" ");
      const answer = await vscode.window.showInputBox({
        title: `Evaluate ${signature.name} (${given.length + 1} of ${signature.parameters.length})`,
        prompt: plain(`${parameter.name}: ${parameter.type}`),
        value: this.answers.get(key) ?? parameter.example,
        ignoreFocusOut: true,
      });
      if (answer === undefined) {
        return undefined;
      }

      this.answers.set(key, answer);
      given.push(answer);
    }
    return given;
  }

  private show(client: LanguageClient, document: vscode.TextDocument, name: string, evaluation: Evaluation): void {
    const { values, results, output, stop } = evaluation;
    const decorations = values.map(({ position, text }) =>
      decorationAt(client.protocol2CodeConverter.asPosition(position), text, "debugTokenExpression.number"),
    );

    if (stop) {
      const line = stop.range.start.line;
      decorations.push(decorationAt(document.lineAt(line).range.end, stop.message, "editorError.foreground"));
      void vscode.window.showErrorMessage(plain(`${name} stops on line ${line + 1}: ${stop.message}`));
    } else {
      void vscode.window.showInformationMessage(plain(`${name} returns ${results.join(", ") || "nothing"}`));
    }

    this.shown.set(document, decorations);
    this.draw();

    if (output) {
      this.output ??= vscode.window.createOutputChannel("MLIR Evaluate");
      this.output.replace(output);
      this.output.show(true);
    }
  }
}
