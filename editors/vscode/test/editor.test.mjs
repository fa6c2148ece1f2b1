// One user's path through the tour.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, tour, User } from "./user.mjs";

const CHUNKS = `func.func private @a()
// -----
// ------ is only a comment
func.func private @a()
// ----- // with a note
func.func private @a()
`;

test("the tour", async (suite) => {
  const files = { "tour.mlir": tour.replace("%six, %seven", "%six, %sevn"), "chunks.mlir": CHUNKS };
  const user = await User.start(suite, { files });
  const { page, keyboard } = user;

  await user.step("an error shows, and its quick fix mends it", async () => {
    await page.locator(".squiggly-error").waitFor();
    await user.goTo(7, 32);
    await user.act("Change to %seven");
    await page.locator(".squiggly-error").waitFor({ state: "detached" });
  });

  await user.step("hints and hovers show a folded value and dims", async () => {
    await user.line(/%answer.*⇒.42/).waitFor();
    await user.hover(7, 5, "0x2A");
    await keyboard.press("Escape");
    await user.hover(17, 5, "13 × (dim(%t, 1) + 5)");
    await user.screenshot("hover");
    await keyboard.press("Escape");
  });

  await user.step("rename changes every mention", async () => {
    await user.goTo(7, 5);
    await keyboard.press("F2");
    await page.locator(".rename-input:visible").fill("product");
    await keyboard.press("Enter");
    await user.line(/return.%product/).waitFor();
  });

  await user.step("saving shows the preview without taking the focus, and it applies", async () => {
    await keyboard.press("Control+S");
    await user.line(/%product.=.arith.constant.42/, user.diff).waitFor();
    assert.match(await user.editor.getAttribute("class"), /\bactive\b/);
    await user.diff.locator(".line-insert").first().waitFor();
    await user.status("Apply --fold").waitFor();
    await user.screenshot("preview");

    await user.status("Apply --fold").click();
    await user.diff.waitFor({ state: "detached" });
    await user.line(/%product.=.arith.constant.42/).waitFor();
    await user.line(/This.comment.survives/).waitFor();
  });

  await user.step("after a restart, an action places a deallocation", async () => {
    await user.goTo(22, 5);
    await user.command("MLIR: Restart Server");
    await page.locator(".quick-input-widget").waitFor({ state: "hidden" });
    await keyboard.type("x");
    await page.locator(".squiggly-error").first().waitFor();
    await keyboard.press("Backspace");
    await page.locator(".squiggly-error").first().waitFor({ state: "detached" });
    await user.act("Place deallocations in @buffers");
    await user.line(/memref.dealloc.%scratch/).waitFor();
  });

  await user.step("a source action that does nothing says so", async () => {
    await user.act("Place deallocations in the file", () => user.command("Source Action..."));
    await user.dismiss("“Place deallocations in the file” finds nothing to change.");
  });

  await user.step("a rule is drawn across a separator", async () => {
    await user.open("chunks.mlir");
    const ruledRows = () =>
      user.editor.locator(".view-overlays .cdr").evaluateAll((marks) => {
        const ruled = marks.filter((mark) => globalThis.getComputedStyle(mark).borderTopStyle === "solid");
        return ruled.map((mark) => mark.parentElement.offsetTop / mark.offsetHeight + 1);
      });
    await eventually(async () => assert.deepEqual(await ruledRows(), [2, 5]));
    await user.screenshot("divider");
  });

  await user.step("the settings page offers the codes", async () => {
    await user.command("Preferences: Open User Settings");
    await page.locator(".settings-editor .suggest-input-container").click();
    await keyboard.type("mlir-analyzer.warnings");
    await page.locator(".setting-list-object-widget", { hasText: "nothing uses its results" }).waitFor();
    await user.screenshot("settings");
  });
});
