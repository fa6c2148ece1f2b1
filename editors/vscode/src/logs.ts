// The commands for pass logs. Each works in a log, in one of its dumps, and in the diff of a pass.

import { posix } from "node:path";
import * as vscode from "vscode";
import { registerLogDetection } from "./logs/detect";
import { DiffTab } from "./logs/diff";
import type { Changes, Diff, Dump, DumpList, DumpText, FirstError, Place, Step } from "./logs/protocol";
import { plain } from "./messages";
import { activeUri, request, reveal, Views } from "./request";
import type { Server } from "./server";

interface DumpItem extends vscode.QuickPickItem {
  dump: Dump;
  line?: number;
}

/** A quick pick turns `$(name)` into an icon, and these texts are the user's. */
function withoutIcons(text: string): string {
  return text.replaceAll("$(", "$ (");
}

function dumpItem(dump: Dump, description = dump.summary): DumpItem {
  const icon = dump.failed ? "error" : dump.unchanged ? "blank" : "diff-modified";
  const label = `$(${icon}) ${dump.index + 1}. ${withoutIcons(dump.title)}`;
  return { dump, label, description: withoutIcons(description) };
}

function pickDump(items: DumpItem[], placeholder: string, active?: DumpItem): Promise<DumpItem | undefined> {
  const picker = vscode.window.createQuickPick<DumpItem>();
  Object.assign(picker, { items, placeholder, matchOnDescription: true });
  picker.activeItems = active ? [active] : items.slice(0, 1);

  return new Promise<DumpItem | undefined>((resolve) => {
    picker.onDidAccept(() => resolve(picker.selectedItems[0]));
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  }).finally(() => picker.dispose());
}

function fileNameOf(dump: Dump): string {
  return `${dump.index + 1}-${dump.pass.replace(/[^\w-]/g, "_")}.mlir`;
}

export class Logs {
  private readonly diff = new DiffTab();
  private readonly dumps = new Views<{ text: string; log: string; dump: number }>("mlir-dump");

  constructor(private readonly server: Server) {}

  register(): vscode.Disposable[] {
    const atCursor = (name: string, run: (place: Place) => Promise<void>): vscode.Disposable =>
      vscode.commands.registerCommand(`mlir-analyzer.${name}`, async (uri?: unknown, line?: unknown) => {
        const place = this.placeOf(uri, line) ?? (await this.chooseLog());
        await (place && run(place));
      });

    return [
      registerLogDetection(),
      ...this.diff.sides.register(),
      ...this.dumps.register(),
      atCursor("listPasses", (place) => this.listPasses(place)),
      atCursor("showChanges", (place) => this.showChanges(place)),
      atCursor("nextPass", (place) => this.step(place, "next")),
      atCursor("previousPass", (place) => this.step(place, "previous")),
      atCursor("follow", (place) => this.follow(place)),
      atCursor("firstError", (place) => this.goToFirstError(place)),
      atCursor("openDump", (place) => this.openDump(place)),
      atCursor("extractDump", (place) => this.extractDump(place)),
      vscode.commands.registerCommand("mlir-analyzer.compare", (uri?: vscode.Uri, selected?: vscode.Uri[]) =>
        this.compare(uri, selected),
      ),
    ];
  }

  /** A code lens gives a URI as text and a line, and a menu gives a URI. Otherwise the cursor tells. */
  private placeOf(given: unknown, line: unknown): Place | undefined {
    if (typeof given === "string" && typeof line === "number") {
      return { uri: given, position: { line, character: 0 } };
    }

    const uri = given instanceof vscode.Uri ? given : activeUri();
    if (!uri) {
      return undefined;
    }

    const editor = vscode.window.activeTextEditor;
    const cursor = editor?.document.uri.toString() === uri.toString() ? editor.selection.active : undefined;
    const position = cursor && { line: cursor.line, character: cursor.character };

    const step = this.diff.sides.get(uri)?.step;
    if (step) {
      const dumpLine = step.isAfter && cursor ? step.changes.lines[cursor.line] : undefined;
      return { uri: step.log, dump: step.changes.dump.index, position: { line: dumpLine ?? 0, character: 0 } };
    }

    const view = this.dumps.get(uri);
    return view ? { uri: view.log, dump: view.dump, position } : { uri: uri.toString(), position };
  }

  private async chooseLog(): Promise<Place | undefined> {
    const [uri] = (await vscode.window.showOpenDialog({ title: "The pass log, or a file in a tree of dumps" })) ?? [];
    return uri && { uri: uri.toString() };
  }

  private async listPasses(place: Place): Promise<void> {
    const list = await request<DumpList>(this.server, "mlir/log", place);
    if (!list) {
      return;
    }

    const items = list.dumps.map((dump) => dumpItem(dump));
    const picked = await pickDump(items, "The pass whose changes to show", items[list.current ?? 0]);
    await (picked && this.showChanges({ uri: place.uri, dump: picked.dump.index }));
  }

  private async showChanges(place: Place, line?: number): Promise<void> {
    const changes = await request<Changes>(this.server, "mlir/changes", place);
    await (changes && this.diff.showChanges(place.uri, changes, line));
  }

  /** Outside the diff, the first step opens it. */
  private async step(place: Place, direction: "next" | "previous"): Promise<void> {
    const uri = activeUri();
    const changes = uri && this.diff.sides.get(uri)?.step?.changes;
    if (!changes) {
      return this.showChanges(place);
    }

    const dump = changes[direction];
    if (dump === null) {
      const later = direction === "next" ? "later" : "earlier";
      return void vscode.window.setStatusBarMessage(`No ${later} pass changes this code.`, 5000);
    }
    await this.showChanges({ uri: place.uri, dump });
  }

  private async follow(place: Place): Promise<void> {
    const steps = await request<Step[]>(this.server, "mlir/follow", place);
    if (!steps) {
      return;
    }

    const items = steps.map(({ dump, event, text, line }) => ({
      ...dumpItem(dump, event),
      detail: withoutIcons(text),
      line,
    }));
    const picked = await pickDump(items, "The passes that change it");
    await (picked && this.showChanges({ uri: place.uri, dump: picked.dump.index }, picked.line));
  }

  private async goToFirstError(place: Place): Promise<void> {
    const error = await request<FirstError | null>(this.server, "mlir/firstError", place);
    if (error === null) {
      return void vscode.window.showInformationMessage("The log shows no error.");
    }

    if (error) {
      await reveal(vscode.Uri.parse(error.location.uri), error.location.range.start.line);
      const pass = error.dump ? `${error.dump.index + 1}. ${error.dump.title}: ` : "";
      void vscode.window.showInformationMessage(plain(pass + error.message));
    }
  }

  private async openDump(place: Place): Promise<void> {
    const answer = await request<DumpText>(this.server, "mlir/dump", place);
    if (!answer) {
      return;
    }

    // Under the log's own path, the files that locations name are found.
    const path = posix.join(vscode.Uri.parse(place.uri).path, fileNameOf(answer.dump));
    await reveal(this.dumps.set(path, { text: answer.text, log: place.uri, dump: answer.dump.index }), answer.line);
  }

  private async extractDump(place: Place): Promise<void> {
    const answer = await request<DumpText>(this.server, "mlir/dump", place);
    if (!answer) {
      return;
    }

    const defaultUri = vscode.Uri.joinPath(vscode.Uri.parse(place.uri), "..", fileNameOf(answer.dump));
    const target = await vscode.window.showSaveDialog({ defaultUri, title: "Extract the dump" });
    if (target) {
      await vscode.workspace.fs.writeFile(target, Buffer.from(answer.text));
      await reveal(target, 0);
    }
  }

  /** Takes the two files that are selected in the explorer, or else asks what to compare the one file with. */
  private async compare(clicked = activeUri(), selected: vscode.Uri[] = []): Promise<void> {
    const ask = async (): Promise<vscode.Uri | undefined> => {
      const defaultUri = clicked?.scheme === "file" ? vscode.Uri.joinPath(clicked, "..") : undefined;
      return (await vscode.window.showOpenDialog({ defaultUri, title: "The older file" }))?.[0];
    };
    const [older, newer] = selected.length === 2 ? selected : [clicked && (await ask()), clicked];
    if (!older || !newer) {
      return;
    }

    const diff = await request<Diff>(this.server, "mlir/compare", { old: older.toString(), new: newer.toString() });
    await (diff && this.diff.show(`${posix.basename(older.path)} ↔ ${posix.basename(newer.path)}`, diff));
  }
}
