// One user's path through the packaged extension. Screenshots go to `target/screenshots`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { openEditor } from "./code-server.mjs";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const tour = readFileSync(join(root, "examples/tour.mlir"), "utf8");

test("VS Code", async (suite) => {
  const vsix = join(root, "target/dist/mlir-analyzer.vsix");
  const { page, close } = await openEditor(vsix, "tour.mlir", tour.replace("%six, %seven", "%six, %sevn"));
  suite.after(close);
  const { keyboard } = page;
  const editor = page.locator(".editor-group-container").first();
  const line = (text, within = editor) => within.locator(".view-line", { hasText: text }).first();
  const screenshot = (name) => page.screenshot({ path: join(root, `target/screenshots/${name}.png`) });

  async function quickInput(keys, text, row) {
    await keyboard.press(keys);
    await page.locator(".quick-input-box input").fill(text);
    await page.locator(".quick-input-list .monaco-list-row", { hasText: row }).first().waitFor();
    await keyboard.press("Enter");
    await page.locator(".quick-input-widget").waitFor({ state: "hidden" });
  }
  const goTo = (row, column) => quickInput("Control+G", `:${row}:${column}`, String(row));
  const command = (title) => quickInput("F1", `>${title}`, title);

  async function hover(row, text) {
    await goTo(row, 5);
    await keyboard.press("Control+K");
    await keyboard.press("Control+I");
    await page.locator(".monaco-hover:visible", { hasText: text }).waitFor();
  }

  async function act(title) {
    const row = page.locator(".action-widget .monaco-list-row", { hasText: title }).first();
    // VS Code drops its request if diagnostics arrive meanwhile.
    for (let tries = 0; tries < 10 && !(await row.isVisible()); tries++) {
      await keyboard.press("Escape");
      await keyboard.press("Control+.");
      await row.waitFor({ timeout: 5000 }).catch(() => {});
    }
    await screenshot("actions");
    // The menu ignores the mouse until it has moved.
    const box = await row.boundingBox();
    await page.mouse.move(box.x + 40, box.y + 8, { steps: 3 });
    await row.click();
  }

  const step = (name, run) =>
    suite.test(name, () =>
      run().catch(async (failure) => {
        await screenshot("failure");
        throw failure;
      }),
    );

  await step("an error shows, and its quick fix mends it", async () => {
    await page.locator(".squiggly-error").waitFor();
    await line("func.func").click();
    await keyboard.press("Control+B");
    await goTo(7, 32);
    await act("Change to %seven");
    await page.locator(".squiggly-error").waitFor({ state: "detached" });
  });

  await step("hints and hovers show a folded value and dims", async () => {
    await line(/%answer.*⇒.42/).waitFor();
    await hover(7, "0x2A");
    await keyboard.press("Escape");
    await hover(17, "13 × (dim(%t, 1) + 5)");
    await screenshot("hover");
    await keyboard.press("Escape");
  });

  await step("rename changes every mention", async () => {
    await goTo(7, 5);
    await keyboard.press("F2");
    await page.locator(".rename-input:visible").fill("product");
    await keyboard.press("Enter");
    await line(/return.%product/).waitFor();
  });

  await step("saving shows the preview without taking the focus, and it applies", async () => {
    await keyboard.press("Control+S");
    await line(/%product.=.arith.constant.42/, page.locator(".monaco-diff-editor")).waitFor();
    assert.match(await editor.getAttribute("class"), /\bactive\b/);
    await page.locator(".monaco-diff-editor .line-insert").first().waitFor();
    await screenshot("preview");
    await command("MLIR: Apply Preview");
    await page.locator(".monaco-diff-editor").waitFor({ state: "detached" });
    await line(/%product.=.arith.constant.42/).waitFor();
    await line(/This.comment.survives/).waitFor();
  });

  await step("after a restart, an action places a deallocation", async () => {
    await goTo(22, 5);
    await command("MLIR: Restart Server");
    await keyboard.type("x");
    await page.locator(".squiggly-error").first().waitFor();
    await keyboard.press("Backspace");
    await page.locator(".squiggly-error").first().waitFor({ state: "detached" });
    await act("Place deallocations in @buffers");
    await line(/memref.dealloc.%scratch/).waitFor();
  });
});
