// The main job: edit, save ten times, read the preview and apply it. MODEL names a valid file to do it on as well.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { eventually, server, tour, User } from "./user.mjs";

/** At the top of the file, so that its fold is in view however large the file is. */
const FOLDABLE = `func.func @typed() -> i32 {
  %half = arith.constant 617 : i32
  %whole = arith.addi %half, %half : i32
  return %whole : i32
}
`;

async function editSaveAndApply(suite, name, text) {
  const user = await User.start(suite, { files: { [name]: FOLDABLE + text } });
  let expected = FOLDABLE + text;

  await user.step("each of ten saves reaches the disk and the preview", async () => {
    await user.line(/%whole.*⇒.1234/).waitFor();

    for (let save = 1; save <= 10; save++) {
      await user.editAndSave(name, `save ${save}`);
      expected = `// save ${save}\n${expected}`;
      await eventually(() => assert.ok(user.onDisk(name) === expected, `save ${save} wrote another text`));

      await user.status("Apply --fold").waitFor();
      await user.line(new RegExp(`save.${save}$`), user.diff).waitFor();
      assert.match(await user.editor.getAttribute("class"), /\bactive\b/);
      assert.equal(await user.groups.count(), 2);
    }
  });

  await user.step("the preview shows the fold", async () => {
    await user.tab(`${name} after --fold`).waitFor();
    await user.line(/%whole.=.arith.constant.1234/, user.diff).waitFor();

    // VS Code draws the earlier diff over the new text until it has computed the next.
    await eventually(async () => {
      const deleted = (await user.diff.locator(".line-delete").allInnerTexts()).join();
      assert.match(deleted, /%half.=.arith.constant/);
      assert.doesNotMatch(deleted, /save.\d|@typed/);

      const marks = user.diff.locator(".editor.modified .view-overlays .line-insert");
      const rows = await marks.evaluateAll((all) => all.map((mark) => mark.parentElement.offsetTop));
      const folded = user.line(/%whole.=.arith.constant.1234/, user.diff.locator(".editor.modified"));
      assert.equal(Math.min(...rows), await folded.evaluate((line) => line.offsetTop));
    });
    await user.screenshot(`saving ${name}`);
  });

  await user.step("applying it gives what `fix` gives", async () => {
    const folded = execFileSync(server, ["fix", "--fold", "-"], { input: expected, maxBuffer: Infinity }).toString();
    assert.ok(folded !== expected);

    await user.command("MLIR: Apply Preview");
    await user.diff.waitFor({ state: "detached" });
    await user.keyboard.press("Control+S");
    await eventually(() => assert.ok(user.onDisk(name) === folded, "the saved file is not the folded text"));
  });
}

test("saving the tour", (suite) => editSaveAndApply(suite, "tour.mlir", tour));

test("saving a model", { skip: !process.env.MODEL }, (suite) =>
  editSaveAndApply(suite, "model.mlir", readFileSync(process.env.MODEL, "utf8")),
);
