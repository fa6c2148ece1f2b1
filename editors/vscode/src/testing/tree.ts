// The Test Explorer's tree: folders, their test files, and the chunks of those.

import { posix } from "node:path";
import * as vscode from "vscode";
import type { Server } from "../server";
import { asRange, listTests } from "./request";

/** The chunks of a file are listed again once typing has paused for this long. */
const REFRESH_DELAY_MS = 500;

export class TestTree {
  /** By URI. */
  private readonly files = new Map<string, vscode.TestItem>();
  private readonly timers = new Map<string, NodeJS.Timeout>();

  constructor(
    private readonly server: Server,
    private readonly controller: vscode.TestController,
  ) {}

  register(): vscode.Disposable[] {
    this.controller.resolveHandler = (item) => (item?.uri ? this.refresh(item.uri) : this.discover());
    this.controller.refreshHandler = () => this.discover();
    vscode.workspace.textDocuments.forEach((document) => this.follow(document));

    const watcher = vscode.workspace.createFileSystemWatcher("**/*.mlir", true, true, false);
    return [
      watcher,
      watcher.onDidDelete((file) => this.remove(file)),
      vscode.workspace.onDidOpenTextDocument((document) => this.follow(document)),
      vscode.workspace.onDidChangeTextDocument((change) => this.follow(change.document)),
    ];
  }

  isFile(item: vscode.TestItem): boolean {
    return this.files.has(item.id);
  }

  /** The chunk that holds the line. A file of one chunk stands for that itself. */
  async itemAt(file: vscode.Uri, line: number): Promise<vscode.TestItem | undefined> {
    await this.refresh(file);

    const item = this.files.get(file.toString());
    const chunks = [...(item?.children ?? [])].map(([, chunk]) => chunk);
    return chunks.find((chunk) => chunk.range && line < chunk.range.end.line) ?? chunks.at(-1) ?? item;
  }

  private async discover(): Promise<void> {
    const { files } = await listTests(this.server);
    files.forEach((file) => this.add(vscode.Uri.parse(file)));
  }

  private follow(document: vscode.TextDocument): void {
    if (document.languageId !== "mlir" || document.uri.scheme !== "file") {
      return;
    }

    // Without a server there is nothing to list, and that has had its message.
    const key = document.uri.toString();
    const refresh = (): void => {
      this.timers.delete(key);
      if (!document.isClosed) {
        this.refresh(document.uri).catch(() => undefined);
      }
    };
    clearTimeout(this.timers.get(key));
    this.timers.set(key, setTimeout(refresh, REFRESH_DELAY_MS));
  }

  private async refresh(file: vscode.Uri): Promise<void> {
    const { cases } = await listTests(this.server, file);
    if (cases.length === 0) {
      return this.remove(file);
    }

    // An item that is there already is kept, and with it its last result.
    const item = this.add(file);
    const chunks = cases.map(({ name, range }, index) => {
      const id = `${item.id}#${index}`;
      const chunk = item.children.get(id) ?? this.controller.createTestItem(id, name, file);
      return Object.assign(chunk, { label: name, range: asRange(range), sortText: String(index).padStart(6, "0") });
    });

    item.children.replace(chunks.length > 1 ? chunks : []);
    item.canResolveChildren = chunks.length > 1;
    item.range = chunks.length > 1 ? undefined : chunks[0]?.range;
  }

  private add(file: vscode.Uri): vscode.TestItem {
    const known = this.files.get(file.toString());
    if (known) {
      return known;
    }

    const path = vscode.workspace.asRelativePath(file);
    let siblings = this.controller.items;
    for (const name of path.split("/").slice(0, -1).filter(Boolean)) {
      const folder = siblings.get(name) ?? this.controller.createTestItem(name, name);
      siblings.add(folder);
      siblings = folder.children;
    }

    const item = this.controller.createTestItem(file.toString(), posix.basename(path), file);
    item.canResolveChildren = true;
    siblings.add(item);
    this.files.set(item.id, item);
    return item;
  }

  /** A folder goes with its last test. */
  private remove(file: vscode.Uri): void {
    let item = this.files.get(file.toString());
    this.files.delete(file.toString());

    while (item) {
      const siblings = item.parent?.children ?? this.controller.items;
      const parent: vscode.TestItem | undefined = item.parent;
      siblings.delete(item.id);
      item = siblings.size === 0 ? parent : undefined;
    }
  }
}
