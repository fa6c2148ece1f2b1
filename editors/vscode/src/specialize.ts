// Asks for the sizes of an argument, and has the server specialize the model with them.

import * as vscode from "vscode";
import { CodeAction, CodeActionKind, CodeActionRequest } from "vscode-languageclient/node";
import type { Middleware, WorkspaceEdit } from "vscode-languageclient/node";
import { plain } from "./messages";
import type { Server } from "./server";

const COMMAND = "mlir-analyzer.specialize";

/** The argument's place, and the question to ask. */
type Offer = [place: object, question: string];

/**
 * VS Code forgets a command that has arguments whenever it refreshes the light bulb, even while its menu is open.
 * So the action goes without them, and the command fetches them when it runs.
 */
export const dropSpecializeArguments: Middleware["provideCodeActions"] = async (document, range, context, token, next) => {
  const actions = await next(document, range, context, token);

  for (const action of actions ?? []) {
    if (action instanceof vscode.CodeAction && action.command?.command === COMMAND) {
      delete action.command.arguments;
    }
  }

  return actions;
};

export function registerSpecialize(server: Server): vscode.Disposable {
  return vscode.commands.registerCommand(COMMAND, async (...given: Offer | []) => {
    const offer = given.length === 0 ? await offerAtCursor(server) : given;
    if (offer) {
      await specialize(server, ...offer);
    }
  });
}

async function offerAtCursor(server: Server): Promise<Offer | undefined> {
  const client = server.client;
  const editor = vscode.window.activeTextEditor;
  if (!client || !editor) {
    return undefined;
  }

  const actions = await client.sendRequest(CodeActionRequest.type, {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(editor.document),
    range: client.code2ProtocolConverter.asRange(editor.selection),
    context: { diagnostics: [], only: [CodeActionKind.RefactorRewrite] },
  });

  const commands = (actions ?? []).filter(CodeAction.is).map((action) => action.command);
  return commands.find((command) => command?.command === COMMAND)?.arguments as Offer | undefined;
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
