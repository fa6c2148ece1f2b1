// Asks for the sizes of an argument, and has the server specialize the model with them.

import * as vscode from "vscode";
import type { WorkspaceEdit } from "vscode-languageclient/node";
import { plain } from "./messages";
import type { Server } from "./server";

/** The server's code action runs it, with the argument's place and the question to ask. */
export function registerSpecialize(server: Server): vscode.Disposable {
  return vscode.commands.registerCommand("mlir-analyzer.specialize", (place: object, question: string) =>
    specialize(server, place, question),
  );
}

/** Asks again, with the reason, for as long as the server refuses the answer. */
async function specialize(server: Server, place: object, question: string): Promise<void> {
  let prompt = question;
  let sizes: string | undefined = "";

  for (;;) {
    sizes = await vscode.window.showInputBox({
      title: "Specialize",
      prompt: plain(prompt),
      value: sizes,
      placeHolder: "Numbers with commas between them. A ? stays dynamic.",
      ignoreFocusOut: true,
    });

    const client = server.client;
    if (!sizes || !client) {
      return;
    }

    try {
      const answer = await client.sendRequest<{ edit: WorkspaceEdit }>("mlir/specialize", { ...place, sizes });
      const edit = await client.protocol2CodeConverter.asWorkspaceEdit(answer.edit);
      return void (await vscode.workspace.applyEdit(edit, { isRefactoring: true }));
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      prompt = `Cannot specialize: ${reason.replace(/\.$/, "")}. ${question}`;
    }
  }
}
