// Shows what the passes of a preview left undone or assumed.

import * as vscode from "vscode";
import { plain } from "../messages";
import { flagsOf, hasChanges, type Note, type Preview } from "./request";
import { columnOf } from "./tab";

export function countNotes(preview: Preview): string {
  return preview.notes.length === 1 ? "1 note" : `${preview.notes.length} notes`;
}

async function goTo(preview: Preview, note: Note): Promise<void> {
  const viewColumn = columnOf(preview.source);
  await vscode.window.showTextDocument(preview.source, { viewColumn, selection: note.range });
}

/** Lists the notes, and goes to the line of the one that is picked. */
export async function pickNote(preview: Preview): Promise<void> {
  // A label turns `$(name)` into an icon.
  const items = preview.notes.map((note) => ({ label: note.sentence.replaceAll("$(", "\\$("), note }));
  const picked = await vscode.window.showQuickPick(items, { title: `Notes of ${flagsOf(preview)}` });
  if (picked) {
    await goTo(preview, picked.note);
  }
}

/** Tells the user who has asked for the preview what the diff cannot show. */
export async function announce(preview: Preview): Promise<void> {
  const flags = flagsOf(preview);
  const hasEdits = hasChanges(preview);

  if (preview.notes.length === 0) {
    if (!hasEdits) {
      await vscode.window.showInformationMessage(plain(`${flags} finds nothing to change.`));
    }
    return;
  }

  const summary = `${flags} ${hasEdits ? "" : "changes nothing, and "}has ${countNotes(preview)}.`;
  if (await vscode.window.showInformationMessage(plain(summary), "Show Notes")) {
    await pickNote(preview);
  }
}
