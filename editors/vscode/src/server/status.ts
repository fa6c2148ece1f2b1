// The item in the status bar that tells whether the server runs, and which one.

import * as vscode from "vscode";

export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("server", vscode.StatusBarAlignment.Right);
  private readonly listeners = [
    vscode.window.onDidChangeActiveTextEditor(() => this.followEditor()),
    // A change of language counts as an opening.
    vscode.workspace.onDidOpenTextDocument(() => this.followEditor()),
  ];

  constructor() {
    this.item.name = "mlir-analyzer";
    this.showStarting();
    this.followEditor();
  }

  showStarting(): void {
    this.set("loading~spin", "The server is starting.", undefined);
  }

  /** `server` is its version and path. */
  showRunning(server: string): void {
    this.set("check", `${server}\nClick to list the dialects that are loaded.`, "mlir-analyzer.status");
  }

  showStopped(reason: string): void {
    this.set("warning", `${reason}\nClick to try again.`, "mlir-analyzer.restart");
  }

  private set(icon: string, tooltip: string, command: string | undefined): void {
    this.item.text = `$(${icon}) mlir-analyzer`;
    this.item.tooltip = tooltip;
    this.item.command = command;
  }

  private followEditor(): void {
    if (vscode.window.activeTextEditor?.document.languageId === "mlir") {
      this.item.show();
    } else {
      this.item.hide();
    }
  }

  dispose(): void {
    vscode.Disposable.from(this.item, ...this.listeners).dispose();
  }
}
