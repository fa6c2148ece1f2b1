// The diff tab that shows a preview.
//
// Both of its sides are read-only snapshots, so text that is typed later never looks like something a pass deletes.

import { posix } from "node:path";
import * as vscode from "vscode";
import { flagsOf, type Preview } from "./request";

export const SCHEME = "mlir-preview";

/** Gives the snapshots a language that is highlighted as MLIR, but that no language server checks. */
const EXTENSION = ".mlir-preview";

/** Where the workspace's state keeps the column of the open tab. */
const COLUMN_KEY = "previewColumn";

function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

function previewTabs(): vscode.Tab[] {
  return allTabs().filter(({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.scheme === SCHEME);
}

/** The column of a tab that holds the document. */
export function columnOf(document: vscode.TextDocument): vscode.ViewColumn | undefined {
  const holdsDocument = ({ input }: vscode.Tab): boolean => {
    const isText = input instanceof vscode.TabInputText;
    const uri = isText ? input.uri : input instanceof vscode.TabInputTextDiff ? input.modified : undefined;
    return uri?.toString() === document.uri.toString();
  };

  const tabs = allTabs().filter(holdsDocument);
  return (tabs.find((tab) => tab.isActive) ?? tabs[0])?.group.viewColumn;
}

/** An empty column, or else a new one, so that the preview covers no file. */
function freeColumn(): vscode.ViewColumn {
  const groups = vscode.window.tabGroups.all;
  return groups.find((group) => group.tabs.length === 0)?.viewColumn ?? groups.length + 1;
}

function snapshotUri(preview: Preview, side: "before" | "after"): vscode.Uri {
  const query = `${side} ${flagsOf(preview)}`;
  return vscode.Uri.from({ scheme: SCHEME, path: preview.source.uri.path + EXTENSION, query });
}

export class PreviewTab implements vscode.TextDocumentContentProvider {
  /** What the tab shows, while it is open. */
  preview: Preview | undefined;

  /** Set while the tab is on its way, when its absence does not mean that it was closed. */
  private isOpening = false;

  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly state: vscode.Memento,
    private readonly onClosedByUser: (preview: Preview) => void,
  ) {}

  register(): vscode.Disposable[] {
    return [
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.window.tabGroups.onDidChangeTabs(() => this.onTabsChanged()),
      vscode.window.tabGroups.onDidChangeTabGroups(() => this.rememberColumn()),
    ];
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return (uri.query.startsWith("before") ? this.preview?.before : this.preview?.after) ?? "";
  }

  /** False if another tab of its group covers it. */
  get isVisible(): boolean {
    return previewTabs().some((tab) => tab.isActive);
  }

  /** Opens the tab, and leaves the focus and the active group as they are. */
  async open(preview: Preview): Promise<void> {
    await this.close();

    // Without `background`, VS Code makes the tab's group the active one even as it preserves the focus. Ctrl+S would
    // then go to the preview.
    const options = { viewColumn: freeColumn(), preserveFocus: true, background: true, preview: false };
    const title = `${posix.basename(preview.source.uri.path)} after ${flagsOf(preview)}`;
    const sides = [snapshotUri(preview, "before"), snapshotUri(preview, "after")];

    // VS Code may still hold the snapshots of an earlier tab.
    this.update(preview);
    this.isOpening = true;
    try {
      await vscode.commands.executeCommand("vscode.diff", ...sides, title, options);
    } finally {
      this.isOpening = false;
    }
    await this.rememberColumn();
  }

  /** Replaces the text of the open tab, for the same file and passes. */
  update(preview: Preview): void {
    this.preview = preview;

    // In a large file VS Code diffs the sides between these two, and new text must not look deleted then.
    this.changed.fire(snapshotUri(preview, "after"));
    this.changed.fire(snapshotUri(preview, "before"));
  }

  async close(): Promise<void> {
    this.preview = undefined;
    await vscode.window.tabGroups.close(previewTabs(), true);
  }

  /** A reload of the window drops the tab but restores its group. */
  async closeLeftovers(): Promise<void> {
    const column = this.state.get<vscode.ViewColumn>(COLUMN_KEY);
    const group = vscode.window.tabGroups.all.find((group) => group.viewColumn === column);
    if (group?.tabs.length === 0) {
      await vscode.window.tabGroups.close(group, true);
    }

    await this.close();
    await this.rememberColumn();
  }

  private async rememberColumn(): Promise<void> {
    const column = previewTabs()[0]?.group.viewColumn;
    if (column !== this.state.get(COLUMN_KEY)) {
      await this.state.update(COLUMN_KEY, column);
    }
  }

  private async onTabsChanged(): Promise<void> {
    const preview = this.preview;
    if (preview && !this.isOpening && previewTabs().length === 0) {
      this.preview = undefined;
      this.onClosedByUser(preview);
    }
    await this.rememberColumn();
  }
}
