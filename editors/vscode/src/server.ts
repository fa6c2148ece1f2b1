// Finds, starts and stops the language server.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

export function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("mlir-analyzer");
}

export class Server {
  client: LanguageClient | undefined;
  private readonly log = vscode.window.createOutputChannel("mlir-analyzer");

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(this.log);
  }

  private command(): string {
    const name = process.platform === "win32" ? "mlir-analyzer.exe" : "mlir-analyzer";
    const bundled = this.context.asAbsolutePath(`server/${name}`);
    return settings().get<string>("server.path") || (existsSync(bundled) ? bundled : name);
  }

  async restart(): Promise<void> {
    await this.stop();
    const command = this.command();
    try {
      await promisify(execFile)(command, ["--version"]);
    } catch (error) {
      this.log.appendLine(String(error));
      return void this.explainMissingServer();
    }
    this.client = new LanguageClient(
      "mlir-analyzer",
      { command },
      {
        documentSelector: [{ language: "mlir" }],
        initializationOptions: settings(),
        synchronize: { configurationSection: "mlir-analyzer" },
        outputChannel: this.log,
      },
    );
    await this.client.start();
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) {
      await client.stop();
    }
  }

  private async explainMissingServer(): Promise<void> {
    const message =
      "Cannot run the mlir-analyzer server. Put it on PATH, or name it in the setting mlir-analyzer.server.path.";
    const choice = await vscode.window.showErrorMessage(message, "Open Setting", "Show Log");
    if (choice === "Open Setting") {
      await vscode.commands.executeCommand("workbench.action.openSettings", "mlir-analyzer.server.path");
    } else if (choice) {
      this.log.show();
    }
  }
}
