// Gets along with LLVM's MLIR extension, which starts a language server for the same files.

import { existsSync } from "node:fs";
import { isAbsolute, parse } from "node:path";
import * as vscode from "vscode";

const EXTENSION_ID = "llvm-vs-code-extensions.vscode-mlir";
const PATH_SETTING = "mlir.server_path";

/** Only newer releases have it. It leaves their TableGen and PDLL servers alone. */
const ENABLE_SETTING = "mlir.enable";

export const UPSTREAM_SETTINGS = [PATH_SETTING, ENABLE_SETTING];

/** Where the extension's state keeps that the user wants both servers. */
const KEEP_BOTH_KEY = "keepsBothServers";

function canBeTurnedOff(): boolean {
  return vscode.workspace.getConfiguration().inspect(ENABLE_SETTING)?.defaultValue !== undefined;
}

/** The program that LLVM's extension runs. It looks for a relative path in the workspace, and never on PATH. */
async function upstreamServer(): Promise<string | undefined> {
  if (!vscode.extensions.getExtension(EXTENSION_ID)) {
    return undefined;
  }

  const configuration = vscode.workspace.getConfiguration();
  if (canBeTurnedOff() && configuration.get<boolean>(ENABLE_SETTING) === false) {
    return undefined;
  }

  const path = configuration.get<string>(PATH_SETTING) || "mlir-lsp-server";
  if (isAbsolute(path)) {
    return existsSync(path) ? path : undefined;
  }

  const found = await vscode.workspace.findFiles(`**/${path}`, null, 1);
  return found[0]?.fsPath;
}

async function explain(message: string, state?: vscode.Memento): Promise<void> {
  const remedy = canBeTurnedOff() ? "Turn Off Its Server" : "Show Extension";
  const choices = state ? [remedy, "Keep Both"] : [remedy];
  const choice = await vscode.window.showWarningMessage(message, ...choices);

  if (choice === "Turn Off Its Server") {
    await vscode.workspace.getConfiguration().update(ENABLE_SETTING, false, vscode.ConfigurationTarget.Global);
  } else if (choice === "Show Extension") {
    await vscode.commands.executeCommand("extension.open", EXTENSION_ID);
  } else if (choice === "Keep Both") {
    await state?.update(KEEP_BOTH_KEY, true);
  }
}

/** Whether LLVM's extension already runs mlir-analyzer. Tells the user of any server that it runs. */
export async function upstreamRunsOurServer(state: vscode.Memento): Promise<boolean> {
  const server = await upstreamServer();
  if (server === undefined) {
    return false;
  }

  if (parse(server).name === "mlir-analyzer") {
    void explain(
      `LLVM's MLIR extension already runs mlir-analyzer, so no second server starts and there is no preview. ` +
        `To get the preview, disable that extension or clear ${PATH_SETTING}.`,
    );
    return true;
  }

  if (!state.get<boolean>(KEEP_BOTH_KEY)) {
    void explain(
      "LLVM's MLIR extension runs a server of its own, so errors and hovers show twice. Disable it to see them once.",
      state,
    );
  }
  return false;
}
