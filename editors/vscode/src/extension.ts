import * as vscode from "vscode";
import { Bytecode } from "./bytecode";
import { registerDividers } from "./dividers";
import { GraphPanel } from "./graph";
import { Logs } from "./logs";
import { mayBeLog } from "./logs/detect";
import { Models } from "./models";
import { Evaluations } from "./evaluate";
import { Previews } from "./preview";
import { Project } from "./project";
import { Server } from "./server";
import { Testing } from "./testing";
import { registerSpecialize } from "./specialize";
import { openTour } from "./tour";
import { UPSTREAM_SETTINGS } from "./upstream";

/** These decide which server runs, if any. The server itself follows all others. */
const RESTARTING_SETTINGS = ["mlir-analyzer.server", ...UPSTREAM_SETTINGS];

let running: Server | undefined;

function isMlir(document: vscode.TextDocument): boolean {
  return document.languageId === "mlir";
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = new Server(context);
  const previews = new Previews(server, context.workspaceState);
  running = server;

  context.subscriptions.push(
    ...previews.register(),
    ...new Project(server).register(),
    ...new Testing(server).register(),
    ...new Bytecode(server).register(),
    ...new Logs(server).register(),
    ...new Models(server).register(),
    ...new GraphPanel(server, context.extensionUri).register(),
    ...new Evaluations(server).register(),
    ...registerDividers(),
    vscode.workspace.onDidOpenTextDocument((document) => isMlir(document) && server.started()),
    registerSpecialize(server),
    vscode.commands.registerCommand("mlir-analyzer.restart", () => server.restart()),
    vscode.commands.registerCommand("mlir-analyzer.chooseServer", () => server.choose()),
    vscode.commands.registerCommand("mlir-analyzer.openTour", () => openTour(context)),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (RESTARTING_SETTINGS.some((setting) => change.affectsConfiguration(setting))) {
        await server.restart();
      }
    }),
  );

  // Any plain text activates the extension, since it may be a pass log. That is no reason to start the server.
  const documents = vscode.workspace.textDocuments;
  if (documents.some(isMlir) || !documents.some(mayBeLog)) {
    await server.started();
  }
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
