// The server in a project's virtual environment. It comes with the workspace, so it runs only after the user's yes.

import { existsSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { plain } from "../messages";

const ENVIRONMENTS = [".venv", "venv"];
const PROGRAM = process.platform === "win32" ? "Scripts/mlir-analyzer.exe" : "bin/mlir-analyzer";

const YES = "Run It";
const NO = "No";

export class Environment {
  /** A question that is closed without an answer comes again in the next window. */
  private readonly asked = new Set<string>();

  /** `answers` is the extension's global state, where no workspace can write. */
  constructor(private readonly answers: vscode.Memento) {}

  /** The full path of the first one in the workspace's folders. An untrusted workspace has none. */
  find(): string | undefined {
    if (!vscode.workspace.isTrusted) {
      return undefined;
    }

    const folders = (vscode.workspace.workspaceFolders ?? []).filter((folder) => folder.uri.scheme === "file");
    const programs = folders.flatMap((folder) => ENVIRONMENTS.map((name) => join(folder.uri.fsPath, name, PROGRAM)));
    return programs.find((program) => existsSync(program));
  }

  private key(program: string): string {
    return `mayRun:${program}`;
  }

  isAllowed(program: string): boolean {
    return this.answers.get<boolean>(this.key(program)) === true;
  }

  isDecided(program: string): boolean {
    return this.asked.has(program) || this.answers.get<boolean>(this.key(program)) !== undefined;
  }

  /** Gives whether the answer changes which server is to run. */
  async ask(program: string): Promise<boolean> {
    this.asked.add(program);
    const question = plain(`Run this project's own server, ${program}, instead of the extension's?`);
    const choice = await vscode.window.showInformationMessage(question, YES, NO);

    const wasAllowed = this.isAllowed(program);
    if (choice) {
      await this.answers.update(this.key(program), choice === YES);
    }
    return this.isAllowed(program) !== wasAllowed;
  }
}
