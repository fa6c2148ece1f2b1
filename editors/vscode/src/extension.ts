import * as vscode from "vscode";
import { registerDividers } from "./dividers";
import { Previews } from "./preview";
import { Server } from "./server";
import { UPSTREAM_SETTING } from "./upstream";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = new Server(context);
  const previews = new Previews(server, context.workspaceState);
  running = server;

  context.subscriptions.push(
    ...previews.register(),
    ...registerDividers(),
    vscode.commands.registerCommand("mlir-analyzer.restart", () => server.restart()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("mlir-analyzer.server") || change.affectsConfiguration(UPSTREAM_SETTING)) {
        await server.restart();
      }
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
