import * as vscode from "vscode";
import { registerDividers } from "./dividers";
import { Previews } from "./preview";
import { Project } from "./project";
import { Server } from "./server";
import { registerSpecialize } from "./specialize";
import { UPSTREAM_SETTINGS } from "./upstream";

/** These decide which server runs, if any. The server itself follows all others. */
const RESTARTING_SETTINGS = ["mlir-analyzer.server", ...UPSTREAM_SETTINGS];

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = new Server(context);
  const previews = new Previews(server, context.workspaceState);
  running = server;

  context.subscriptions.push(
    ...previews.register(),
    ...new Project(server).register(),
    ...registerDividers(),
    registerSpecialize(server),
    vscode.commands.registerCommand("mlir-analyzer.restart", () => server.restart()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (RESTARTING_SETTINGS.some((setting) => change.affectsConfiguration(setting))) {
        await server.restart();
      }
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
