// Lets the user pick one of their compiler's passes, or type a pipeline.

import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { messageOf } from "../messages";

/** The answer to `mlir/passes`. */
interface Answer {
  program: string | null;
  passes: { name: string; summary: string }[];
}

/** What only a pipeline or a pass's options have. */
const PIPELINE = /[(=,{]|\s-/;

/** What the user has last picked or typed, to be offered first. */
let lastChoice: string | undefined;

async function explainMissingCompiler(): Promise<void> {
  const message = "This needs your compiler, such as mlir-opt. Name it in the setting mlir-analyzer.opt.path.";
  if (await vscode.window.showWarningMessage(message, "Open Setting")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "mlir-analyzer.opt.path");
  }
}

function pick(answer: Answer): Promise<string | undefined> {
  const recent = lastChoice === undefined ? [] : [{ label: lastChoice, description: "last used" }];
  const others = answer.passes.filter((pass) => pass.name !== lastChoice);
  const passes = [...recent, ...others.map((pass) => ({ label: pass.name, description: pass.summary }))];

  const picker = vscode.window.createQuickPick();
  picker.placeholder = `A pass of ${answer.program}, or a pipeline such as func.func(cse,canonicalize)`;
  picker.matchOnDescription = true;
  picker.items = passes;
  picker.onDidChangeValue((typed) => {
    const isPipeline = PIPELINE.test(typed);
    if (isPipeline || picker.items.length !== passes.length) {
      picker.items = isPipeline ? [{ label: typed, description: "as typed", alwaysShow: true }] : passes;
    }
  });

  return new Promise((resolve) => {
    picker.onDidAccept(() => {
      resolve(picker.selectedItems[0]?.label);
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
  });
}

export async function pickCompilerPasses(client: LanguageClient, source: vscode.TextDocument): Promise<string | undefined> {
  const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(source);

  let answer: Answer;
  try {
    answer = await client.sendRequest<Answer>("mlir/passes", { textDocument });
  } catch (error) {
    return void vscode.window.showErrorMessage(messageOf(error));
  }
  if (answer.program === null) {
    return void explainMissingCompiler();
  }

  const choice = await pick(answer);
  lastChoice = choice ?? lastChoice;
  return choice;
}
