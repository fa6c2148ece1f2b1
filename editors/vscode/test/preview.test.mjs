// When the preview opens, where it stands, and when it goes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, tour, User } from "./user.mjs";

const WARNS = `func.func @warns(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %quotient = arith.divsi %x, %zero : i32
  return %quotient : i32
}
`;

const ESCAPES = `func.func @escapes(%slots: memref<memref<f32>>) {
  %first = memref.alloc() : memref<f32>
  memref.store %first, %slots[] : memref<memref<f32>>
  %second = memref.alloc() : memref<f32>
  memref.store %second, %slots[] : memref<memref<f32>>
  return
}
`;

const files = {
  "tour.mlir": tour + WARNS,
  "beside.txt": "A second file.\n",
  "test.mlir": `// RUN: mlir-opt %s\n${tour}`,
  "escapes.mlir": ESCAPES,
};

test("the preview", async (suite) => {
  const user = await User.start(suite, { files });
  const { page, keyboard } = user;
  const preview = user.tab("after --");
  const hasGroups = (count) => eventually(async () => assert.equal(await user.groups.count(), count));

  /** Previews run in order, so once this warning shows, an earlier save has opened what it would. */
  async function assertNoPreview() {
    await user.command("MLIR: Apply Preview");
    await user.dismiss("No preview is in view");
    assert.equal(await preview.count(), 0);
  }

  await user.step("it covers no file, and adds no problems", async () => {
    await user.line(/%answer.*⇒.42/).waitFor();
    await user.command("View: New Editor Group to the Right");
    await hasGroups(2);
    await user.open("beside.txt");
    await user.line("func.func").click();

    await user.editAndSave("tour.mlir", "beside a second file");
    await user.line(/arith.constant.42/, user.diff).waitFor();
    await hasGroups(3);
    await user.line(/A.second.file/, page).waitFor();
    assert.match(await user.editor.getAttribute("class"), /\bactive\b/);
    await user.screenshot("beside");
  });

  await user.step("it follows typing, which it never shows as deleted", async () => {
    await keyboard.type("// unsaved\n");
    await user.line(/unsaved/, user.diff).waitFor();
    await user.status("Apply --fold").waitFor();
    await eventually(async () => {
      const deleted = await user.diff.locator(".line-delete").allInnerTexts();
      assert.match(deleted.join(), /%six/);
      assert.doesNotMatch(deleted.join(), /unsaved/);
    });
    await eventually(async () => assert.match(await user.problems.innerText(), /^\s*0\s+1\s*$/));
  });

  await user.step("once closed, it neither applies nor comes back until it is asked for", async () => {
    await preview.click({ button: "middle" });
    await hasGroups(2);
    await user.line("func.func").click();
    await user.editAndSave("tour.mlir", "after closing");
    await assertNoPreview();
    await user.line(/arith.muli/).waitFor();

    await user.previewPass("canonicalize");
    await user.tab("tour.mlir after --canonicalize").waitFor();
  });

  await user.step("a reload leaves no empty group", async () => {
    await user.status("Apply --canonicalize").waitFor();
    await user.reload();
    await user.line(/%answer.*⇒.42/).waitFor();
    await hasGroups(2);
    assert.equal(await preview.count(), 0);
  });

  await user.step("Auto Save keeps saving the file", async () => {
    await user.line("func.func").click();
    await user.command("File: Toggle Auto Save");
    await page.locator(".quick-input-widget").waitFor({ state: "hidden" });

    for (let save = 1; save <= 5; save++) {
      await keyboard.press("Control+Home");
      await keyboard.type(`// automatic ${save}\n`);
      await eventually(() => assert.ok(user.onDisk("tour.mlir").startsWith(`// automatic ${save}\n`)));
      await preview.waitFor();
      await user.status("Apply --fold").waitFor();
      assert.match(await user.editor.getAttribute("class"), /\bactive\b/);
    }
  });

  await user.step("it closes with its file", async () => {
    await user.editor.locator(".tab", { hasText: "tour.mlir" }).click({ button: "middle" });
    await preview.waitFor({ state: "detached" });
    await hasGroups(1);
  });

  await user.step("a file with a RUN line gets none", async () => {
    await user.open("test.mlir");
    await user.line(/%answer.*⇒.42/).waitFor();
    await user.editAndSave("test.mlir", "a test");
    await assertNoPreview();
  });

  await user.step("each note is a row that leads to its line", async () => {
    await user.open("escapes.mlir");
    await user.previewPass("buffer-deallocation");
    await user.answer("changes nothing, and has 2 notes", "Show Notes");

    await user.row(/^Line 2: .%first. is left alone/).waitFor();
    await user.screenshot("notes");
    await user.row(/^Line 4: .%second. is left alone/).click();
    await user.status("Ln 4,").waitFor();
  });
});
