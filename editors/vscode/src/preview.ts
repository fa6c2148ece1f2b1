// Decides when a preview opens, follows the file, closes and applies.

import * as vscode from "vscode";
import { messageOf } from "./messages";
import { announce, countNotes, pickNote } from "./preview/notes";
import { pickCompilerPasses } from "./preview/picker";
import { flagsOf, hasChanges, isCurrent, type Passes, type Preview, requestPreview } from "./preview/request";
import { columnOf, PreviewTab, SCHEME } from "./preview/tab";
import { type Server, settings } from "./server";

/** An open preview is made again once typing has paused for this long. */
const FOLLOW_DELAY_MS = 400;

/** A line that makes the file a lit test, whose input must stay unfolded. */
const RUN_LINE = /^[ \t]*\/\/+[ \t]*RUN:/m;

export class Previews {
  private readonly tab: PreviewTab;
  private readonly status = vscode.window.createStatusBarItem("preview", vscode.StatusBarAlignment.Left);

  /** The files whose preview the user has closed, by URI. */
  private readonly dismissed = new Set<string>();

  /** Whether the user chose the passes of the open preview. A save then keeps them. */
  private hasChosenPasses = false;

  private followTimer: NodeJS.Timeout | undefined;
  private queue: Promise<void> = Promise.resolve();

  constructor(
    private readonly server: Server,
    state: vscode.Memento,
  ) {
    this.tab = new PreviewTab(state, (preview) => this.onClosedByUser(preview));
    this.status.name = "MLIR Preview";
  }

  register(): vscode.Disposable[] {
    void this.enqueue(() => this.tab.closeLeftovers());
    return [
      this.status,
      ...this.tab.register(),
      vscode.workspace.onDidSaveTextDocument((document) => this.enqueue(() => this.onSave(document))),
      vscode.workspace.onDidChangeTextDocument((change) => this.onEdit(change.document)),
      vscode.window.tabGroups.onDidChangeTabs(() => this.enqueue(() => this.closeWithSource())),
      vscode.commands.registerCommand("mlir-analyzer.preview", () => this.pickPass()),
      vscode.commands.registerCommand("mlir-analyzer.previewCompiler", () => this.pickCompilerPass(false)),
      vscode.commands.registerCommand("mlir-analyzer.previewCompilerOnChunk", () => this.pickCompilerPass(true)),
      vscode.commands.registerCommand("mlir-analyzer.applyPreview", () => this.enqueue(() => this.apply())),
      vscode.commands.registerCommand("mlir-analyzer.previewNotes", () => this.showNotes()),
    ];
  }

  /** Runs one step at a time, so that quick saves cannot open two tabs or show answers out of order. */
  private enqueue(step: () => Promise<void>): Promise<void> {
    this.queue = this.queue
      .then(step)
      .catch((error: unknown) => {
        void vscode.window.showErrorMessage(messageOf(error));
      })
      .then(() => this.updateStatus());
    return this.queue;
  }

  /** Gives nothing if there is no server, or if the file has been closed meanwhile. */
  private async request(source: vscode.TextDocument, passes: Passes): Promise<Preview | undefined> {
    const client = this.server.client;
    if (!client || source.isClosed) {
      return undefined;
    }

    const preview = await requestPreview(client, source, passes);
    return source.isClosed ? undefined : preview;
  }

  private opensOnSave(source: vscode.TextDocument): boolean {
    if (source.languageId !== "mlir" || source !== vscode.window.activeTextEditor?.document) {
      return false;
    }
    if (!settings().get<boolean>("preview.onSave") || this.dismissed.has(source.uri.toString())) {
      return false;
    }
    return settings().get<boolean>("preview.inTests") === true || !RUN_LINE.test(source.getText());
  }

  private async onSave(source: vscode.TextDocument): Promise<void> {
    const passes = settings().get<string[]>("preview.passes", []);
    const shown = this.tab.preview;

    if (shown?.source === source && (this.hasChosenPasses || shown.passes.names.join() === passes.join())) {
      await this.follow();
      // With a note, as for an error that is about to be mended, the tab stays where it is.
      const followed = this.tab.preview;
      if (followed && !hasChanges(followed) && followed.notes.length === 0) {
        await this.tab.close();
      }
      return;
    }

    if (!this.opensOnSave(source)) {
      return;
    }
    const preview = await this.request(source, { names: passes });
    if (preview && hasChanges(preview)) {
      await this.open(preview, false);
    }
  }

  private async open(preview: Preview, hasChosenPasses: boolean): Promise<void> {
    this.hasChosenPasses = hasChosenPasses;
    await this.tab.open(preview);
    this.onEdit(preview.source);
  }

  private onEdit(document: vscode.TextDocument): void {
    if (this.tab.preview?.source !== document) {
      return;
    }

    this.updateStatus();
    clearTimeout(this.followTimer);
    this.followTimer = setTimeout(() => this.enqueue(() => this.follow()), FOLLOW_DELAY_MS);
  }

  /** Brings the open preview up to date. */
  private async follow(): Promise<void> {
    const shown = this.tab.preview;
    if (!shown || isCurrent(shown)) {
      return;
    }

    const preview = await this.request(shown.source, shown.passes);
    if (preview && this.tab.preview === shown) {
      this.tab.update(preview);
    }
  }

  private onClosedByUser(preview: Preview): void {
    // Closing every tab says nothing about the preview.
    if (columnOf(preview.source) !== undefined) {
      this.dismissed.add(preview.source.uri.toString());
    }
  }

  private async closeWithSource(): Promise<void> {
    const shown = this.tab.preview;
    if (shown && columnOf(shown.source) === undefined) {
      await this.tab.close();
    }
  }

  /** The file in view, or in a preview the one that it is of. */
  private activeSource(): vscode.TextDocument | undefined {
    const active = vscode.window.activeTextEditor?.document;
    return active?.uri.scheme === SCHEME ? this.tab.preview?.source : active;
  }

  private async pickCompilerPass(takesChunk: boolean): Promise<void> {
    const source = this.activeSource();
    const client = this.server.client;
    if (!client || source?.languageId !== "mlir") {
      return void vscode.window.showWarningMessage("A preview needs an MLIR file and this extension's server.");
    }

    const editor = vscode.window.visibleTextEditors.find((editor) => editor.document === source);
    const line = takesChunk ? editor?.selection.active.line : undefined;
    const picked = await pickCompilerPasses(client, source);
    if (picked) {
      await this.enqueue(() => this.showPass(source, { names: [picked], compiler: true, line }));
    }
  }

  private async pickPass(): Promise<void> {
    const source = this.activeSource();
    const client = this.server.client;
    if (!client || source?.languageId !== "mlir") {
      return void vscode.window.showWarningMessage("A preview needs an MLIR file and this extension's server.");
    }

    const passes: { name: string; summary: string }[] = client.initializeResult?.capabilities.experimental?.passes ?? [];
    const items = passes.map((pass) => ({ label: pass.name, description: pass.summary }));
    const picked = await vscode.window.showQuickPick(items, { placeHolder: "The pass to preview" });
    if (picked) {
      await this.enqueue(() => this.showPass(source, { names: [picked.label] }));
    }
  }

  private async showPass(source: vscode.TextDocument, passes: Passes): Promise<void> {
    this.dismissed.delete(source.uri.toString());
    const preview = await this.request(source, passes);
    if (!preview) {
      return;
    }

    if (hasChanges(preview)) {
      await this.open(preview, true);
    } else {
      await this.tab.close();
    }
    void announce(preview);
  }

  private async showNotes(): Promise<void> {
    const shown = this.tab.preview;
    if (!shown || shown.notes.length === 0) {
      return void vscode.window.showInformationMessage("No open preview has notes.");
    }
    await pickNote(shown);
  }

  private async apply(): Promise<void> {
    const shown = this.tab.preview;
    if (!shown || !this.tab.isVisible) {
      return void vscode.window.showWarningMessage("No preview is in view, so there is nothing to apply.");
    }

    if (shown.passes.compiler) {
      return void vscode.window.showWarningMessage("Your compiler's print has no comments, so it is not applied.");
    }

    // The user is to see the file change, and can then undo the change or save it.
    const editor = await vscode.window.showTextDocument(shown.source, columnOf(shown.source));
    if (!isCurrent(shown)) {
      void vscode.window.showWarningMessage("The preview was out of date. Read the new one, and apply that.");
      return this.follow();
    }

    // This is refused if the file changes before it arrives.
    const isApplied = await editor.edit((builder) => {
      for (const edit of shown.edits) {
        builder.replace(edit.range, edit.newText);
      }
    });
    if (isApplied) {
      await this.tab.close();
    }
  }

  private updateStatus(): void {
    const shown = this.tab.preview;
    void vscode.commands.executeCommand("setContext", "mlir-analyzer.previewsCompiler", shown?.passes.compiler);
    if (!shown) {
      return this.status.hide();
    }

    if (!isCurrent(shown)) {
      this.status.text = "$(history) Preview is out of date";
      this.status.command = undefined;
    } else if (shown.notes.length > 0) {
      this.status.text = `$(info) ${flagsOf(shown)} has ${countNotes(shown)}`;
      this.status.command = "mlir-analyzer.previewNotes";
    } else if (!hasChanges(shown) || shown.passes.compiler) {
      this.status.text = hasChanges(shown) ? `Preview of ${flagsOf(shown)}` : `${flagsOf(shown)} changes nothing`;
      this.status.command = undefined;
    } else {
      this.status.text = `$(check) Apply ${flagsOf(shown)}`;
      this.status.command = "mlir-analyzer.applyPreview";
    }
    this.status.show();
  }
}
