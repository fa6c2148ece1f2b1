// Finds, starts and stops the language server.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import * as vscode from "vscode";
import {
  LanguageClient,
  type MessageActionItem,
  MessageType,
  RevealOutputChannelOn,
  ShowMessageNotification,
  ShowMessageRequest,
  type ShowMessageRequestParams,
  State,
  type StaticFeature,
} from "vscode-languageclient/node";
import { plain } from "./messages";
import { Environment } from "./server/environment";
import { StatusItem } from "./server/status";
import { dropSpecializeArguments } from "./specialize";
import { upstreamRunsOurServer } from "./upstream";

export function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("mlir-analyzer");
}

/** Stands in for the client's own handlers, which would let a message's quoted text become a link. */
async function showMessage({ type, message, actions = [] }: ShowMessageRequestParams): Promise<MessageActionItem | null> {
  const text = plain(message);

  if (type === MessageType.Error) {
    return (await vscode.window.showErrorMessage(text, ...actions)) ?? null;
  }
  if (type === MessageType.Warning) {
    return (await vscode.window.showWarningMessage(text, ...actions)) ?? null;
  }
  return (await vscode.window.showInformationMessage(text, ...actions)) ?? null;
}

/** Tells the server which commands its code lenses may name. */
async function commandsFeature(): Promise<StaticFeature> {
  const commands = (await vscode.commands.getCommands()).filter((command) => command.startsWith("mlir-analyzer."));

  return {
    fillClientCapabilities: (capabilities) => (capabilities.experimental = { commands }),
    initialize: () => undefined,
    getState: () => ({ kind: "static" }),
    clear: () => undefined,
  };
}

export class Server {
  client: LanguageClient | undefined;
  private restarting: Promise<void> | undefined;
  private readonly log = vscode.window.createOutputChannel("mlir-analyzer");
  private readonly status = new StatusItem();
  private readonly environment: Environment;

  constructor(private readonly context: vscode.ExtensionContext) {
    this.environment = new Environment(context.globalState);
    context.subscriptions.push(this.log, this.status);
  }

  /** The server to run now. A question about the project's own holds nothing up, and a yes brings on a restart. */
  private chooseCommand(): string {
    const configured = settings().get<string>("server.path");
    if (configured) {
      return configured;
    }

    const own = this.environment.find();
    if (own && this.environment.isAllowed(own)) {
      return own;
    }
    if (own && !this.environment.isDecided(own)) {
      void this.offer(own);
    }

    const name = process.platform === "win32" ? "mlir-analyzer.exe" : "mlir-analyzer";
    const bundled = this.context.asAbsolutePath(`server/${name}`);
    return existsSync(bundled) ? bundled : name;
  }

  private async offer(program: string): Promise<void> {
    if (await this.environment.ask(program)) {
      await this.restart();
    }
  }

  /** Asks about the project's own server again. */
  choose(): void {
    const own = this.environment.find();

    if (!vscode.workspace.isTrusted) {
      void vscode.window.showWarningMessage("An untrusted workspace cannot choose the server.");
    } else if (settings().get<string>("server.path")) {
      void vscode.window.showWarningMessage("The setting mlir-analyzer.server.path chooses the server.");
    } else if (!own) {
      void vscode.window.showWarningMessage("This workspace has no mlir-analyzer in .venv or venv.");
    } else {
      void this.offer(own);
    }
  }

  /** Waits for an earlier restart, since two at once would leave two servers running. */
  restart(): Promise<void> {
    const start = (): Promise<void> => this.startAgain();
    this.restarting = (this.restarting ?? Promise.resolve()).then(start, start);
    return this.restarting;
  }

  /** As `started`, for what cannot go on without a server. */
  async runningClient(): Promise<LanguageClient> {
    const client = await this.started();
    if (!client) {
      throw new Error("This needs the mlir-analyzer server.");
    }
    return client;
  }

  /** Starts the server if that has never been tried. */
  async started(): Promise<LanguageClient | undefined> {
    await (this.restarting ?? this.restart());
    return this.client;
  }

  private async startAgain(): Promise<void> {
    await this.stop();
    if (await upstreamRunsOurServer(this.context.globalState)) {
      return this.status.showStopped("LLVM's MLIR extension runs the server.");
    }

    this.status.showStarting();
    const command = this.chooseCommand();
    let version: string;
    try {
      version = (await promisify(execFile)(command, ["--version"])).stdout.trim();
    } catch (error) {
      this.status.showStopped(`Cannot run ${command}.`);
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
        middleware: { provideCodeActions: dropSpecializeArguments },
      },
    );
    this.client.onDidChangeState(({ newState }) => this.showState(newState, `${version} at ${command}`));
    this.client.registerFeature(await commandsFeature());
    this.client.onNotification(ShowMessageNotification.type, (params) => void showMessage(params));
    this.client.onRequest(ShowMessageRequest.type, showMessage);
    await this.client.start();
  }

  private showState(state: State, server: string): void {
    if (state === State.Running) {
      this.status.showRunning(server);
    } else if (state === State.Starting) {
      this.status.showStarting();
    } else {
      this.status.showStopped("The server has stopped.");
    }
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) {
      // Messages that are on their way will fail, which is worth a line in the log but no toast.
      client.clientOptions.revealOutputChannelOn = RevealOutputChannelOn.Never;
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
