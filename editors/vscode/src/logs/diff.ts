// The tab that shows what a pass changed, or how two files differ. There is at most one.

import * as vscode from "vscode";
import { Views } from "../request";
import type { Changes, Diff } from "./protocol";

/** Gives the sides a language that is highlighted as MLIR, but that no language server checks. */
const EXTENSION = ".mlir-preview";

export interface Side {
  text: string;
  /** Absent when two files are compared. */
  step?: { log: string; changes: Changes; isAfter: boolean };
}

export class DiffTab {
  readonly sides = new Views<Side>("mlir-diff");

  /** Each diff has documents of its own, so that VS Code never compares one new side with an old one. */
  private count = 0;

  private tabs(): vscode.Tab[] {
    const isOurs = ({ input }: vscode.Tab): boolean =>
      input instanceof vscode.TabInputTextDiff && input.modified.scheme === this.sides.scheme;
    return vscode.window.tabGroups.all.flatMap((group) => group.tabs).filter(isOurs);
  }

  /** `line` is a line of the dump. Without one, VS Code goes to the first change. */
  async showChanges(log: string, changes: Changes, line?: number): Promise<void> {
    const { index, title, subject, failed } = changes.dump;
    const shownLine = line === undefined ? -1 : changes.lines.indexOf(line);

    const label = `${index + 1}. ${title} on ${subject}${failed ? " FAILED" : ""}`;
    await this.show(label, changes, (isAfter) => ({ log, changes, isAfter }), shownLine);
  }

  async show(title: string, diff: Diff, stepOf?: (isAfter: boolean) => Side["step"], line = -1): Promise<void> {
    const folder = `/${this.count++}`;
    const before = this.sides.set(`${folder}/before${EXTENSION}`, { text: diff.before, step: stepOf?.(false) });
    const after = this.sides.set(`${folder}/after${EXTENSION}`, { text: diff.after, step: stepOf?.(true) });

    const viewColumn = this.tabs()[0]?.group.viewColumn;
    const selection = line < 0 ? undefined : new vscode.Range(line, 0, line, 0);
    await vscode.commands.executeCommand("vscode.diff", before, after, title, { preview: false, viewColumn, selection });

    const isEarlier = ({ input }: vscode.Tab): boolean =>
      input instanceof vscode.TabInputTextDiff && input.modified.path !== after.path;
    await vscode.window.tabGroups.close(this.tabs().filter(isEarlier));
  }
}
