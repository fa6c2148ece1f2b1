import * as vscode from "vscode";
import { Previews } from "./preview";
import { Server } from "./server";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const started = (server = new Server(context));
  const previews = new Previews(started);
  context.subscriptions.push(
    ...previews.register(),
    vscode.commands.registerCommand("mlir-analyzer.restart", () => started.restart()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => started.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("mlir-analyzer.server")) {
        await started.restart();
      }
    }),
  );
  await started.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
