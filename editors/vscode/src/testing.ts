// Runs and updates lit tests, from the Test Explorer and from the lenses above their chunks.

import { availableParallelism } from "node:os";
import * as vscode from "vscode";
import { messageOf } from "./messages";
import type { Server } from "./server";
import { TestOutput } from "./testing/output";
import { asRange, type Failure, type Ran, runTest } from "./testing/request";
import { TestTree } from "./testing/tree";

function testMessage(file: vscode.Uri, failure: Failure): vscode.TestMessage {
  const text = [failure.message, ...failure.notes].join("\n");
  const { expected, actual } = failure;

  const message = expected === null ? new vscode.TestMessage(text) : vscode.TestMessage.diff(text, expected, actual ?? "");
  message.location = new vscode.Location(file, asRange(failure.range));
  return message;
}

function childrenOf(collection: vscode.TestItemCollection): vscode.TestItem[] {
  return [...collection].map(([, item]) => item);
}

export class Testing {
  private readonly controller = vscode.tests.createTestController("mlir-analyzer", "MLIR");
  private readonly tree: TestTree;
  private readonly output: TestOutput;

  constructor(private readonly server: Server) {
    this.tree = new TestTree(server, this.controller);
    this.output = new TestOutput(server);
  }

  register(): vscode.Disposable[] {
    const { Run } = vscode.TestRunProfileKind;
    const running = this.controller.createRunProfile("Run", Run, (request) => this.run(request, false), true);
    const updating = this.controller.createRunProfile("Update", Run, (request) => this.run(request, true));
    const requestFor = (item: vscode.TestItem, profile: vscode.TestRunProfile): vscode.TestRunRequest =>
      new vscode.TestRunRequest([item], [], profile);

    return [
      this.controller,
      ...this.tree.register(),
      ...this.output.register(),
      this.chunkCommand("runTest", (item) => this.run(requestFor(item, running), false)),
      this.chunkCommand("updateTest", (item) => this.run(requestFor(item, updating), true)),
      this.chunkCommand("showTestOutput", (item, file) => this.output.show(file, this.lineOf(item))),
    ];
  }

  /** A lens gives the command its file and line. From the palette, they are the cursor's. */
  private chunkCommand(name: string, act: (item: vscode.TestItem, file: vscode.Uri) => Promise<void>): vscode.Disposable {
    return vscode.commands.registerCommand(`mlir-analyzer.${name}`, async (uri?: string, line?: number) => {
      const editor = vscode.window.activeTextEditor;
      const file = uri === undefined ? editor?.document.uri : vscode.Uri.parse(uri);

      try {
        const item = file && (await this.tree.itemAt(file, line ?? editor?.selection.active.line ?? 0));
        await (file && item ? act(item, file) : vscode.window.showWarningMessage("This file has no RUN line."));
      } catch (error) {
        void vscode.window.showErrorMessage(messageOf(error));
      }
    });
  }

  /** Nothing for a whole file. */
  private lineOf(item: vscode.TestItem): number | undefined {
    return this.tree.isFile(item) ? undefined : item.range?.start.line;
  }

  /** The files and chunks to run. A file runs whole, unless one of its chunks is left out. */
  private runnable(items: readonly vscode.TestItem[], excluded: readonly vscode.TestItem[]): vscode.TestItem[] {
    const wanted = items.filter((item) => !excluded.includes(item));
    const runsWhole = (item: vscode.TestItem): boolean => !!item.uri && !excluded.some(({ parent }) => parent === item);

    return wanted.flatMap((item) => (runsWhole(item) ? [item] : this.runnable(childrenOf(item.children), excluded)));
  }

  private async run(request: vscode.TestRunRequest, updates: boolean): Promise<void> {
    const items = this.runnable(request.include ?? childrenOf(this.controller.items), request.exclude ?? []);
    const run = this.controller.createTestRun(request);
    items.forEach((item) => run.enqueued(item));

    // From the end, and updates one at a time, so that none moves a chunk that is still to come.
    const waiting = [...items];
    const work = async (): Promise<void> => {
      for (let item = waiting.pop(); item && !run.token.isCancellationRequested; item = waiting.pop()) {
        await this.runOne(run, item, updates, items.length === 1);
      }
    };

    await Promise.all(Array.from({ length: updates ? 1 : availableParallelism() }, work));
    run.end();
  }

  private async runOne(run: vscode.TestRun, item: vscode.TestItem, updates: boolean, isAlone: boolean): Promise<void> {
    const file = item.uri;
    if (!file) {
      return;
    }

    const line = this.lineOf(item);
    const began = Date.now();
    run.started(item);
    try {
      const ran = updates ? await this.update(file, line, run.token) : await runTest(this.server, "run", file, line, run.token);
      this.record(run, item, file, ran, Date.now() - began);

      const isInView = vscode.window.visibleTextEditors.some(({ document }) => document.uri.toString() === file.toString());
      const hasFailedCheck = ran.failures.some((failure) => failure.expected !== null);
      if (isAlone && isInView && (hasFailedCheck || this.output.isShown(file))) {
        await this.output.show(file, line, ran.failures[0]?.actual);
      }
    } catch (error) {
      if (run.token.isCancellationRequested) {
        return run.skipped(item);
      }

      run.errored(item, new vscode.TestMessage(messageOf(error)));
      if (isAlone) {
        void vscode.window.showErrorMessage(messageOf(error));
      }
    }
  }

  /** The edits go into the editor, where the user can read and undo them. */
  private async update(file: vscode.Uri, line: number | undefined, token: vscode.CancellationToken): Promise<Ran> {
    const document = await vscode.workspace.openTextDocument(file);
    const version = document.version;

    const ran = await runTest(this.server, "update", file, line, token);
    if (ran.refusal !== null) {
      void vscode.window.showWarningMessage(messageOf(`The test is left as it is: ${ran.refusal}`));
    }
    if (ran.outcome !== "updated") {
      return ran;
    }

    const edit = new vscode.WorkspaceEdit();
    ran.edits.forEach(({ range, newText }) => edit.replace(file, asRange(range), newText));
    if (document.version !== version || !(await vscode.workspace.applyEdit(edit))) {
      throw new Error("The file has changed while its test ran, so it is not updated.");
    }
    return ran;
  }

  private record(run: vscode.TestRun, item: vscode.TestItem, file: vscode.Uri, ran: Ran, duration: number): void {
    run.appendOutput(ran.log.replaceAll("\n", "\r\n"), undefined, item);
    const chunks = childrenOf(item.children);

    if (ran.outcome === "skipped") {
      return [item, ...chunks].forEach((own) => run.skipped(own));
    }
    if (ran.outcome !== "failed") {
      chunks.forEach((chunk) => run.passed(chunk));
      return run.passed(item, duration);
    }

    // A chunk without a failure may not have been reached, so it gets no result.
    const chunkOf = ({ range }: Failure): vscode.TestItem =>
      chunks.find((chunk) => chunk.range?.contains(asRange(range).start)) ?? item;
    for (const own of new Set([...ran.failures.map(chunkOf), item])) {
      const failures = ran.failures.filter((failure) => chunkOf(failure) === own);
      run.failed(own, failures.map((failure) => testMessage(file, failure)), duration);
    }
  }
}
