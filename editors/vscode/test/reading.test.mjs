// Reads a pass log and a JAX export. It needs mlir-opt-22 and JAX, which print them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, root, User } from "./user.mjs";

async function start(suite) {
  const settings = { "editor.stickyScroll.enabled": false };
  const user = await User.start(suite, { files: { "notes.txt": "No MLIR here.\n" }, settings });

  execFileSync(join(root, "tests/reading/generate"), [user.folder]);
  return user;
}

/** The number of the first line that holds `text`, and its column there. */
function find(user, file, text) {
  const lines = user.onDisk(file).split("\n");
  const index = lines.findIndex((line) => line.includes(text));
  return [index + 1, lines[index].indexOf(text) + 2];
}

function chainOfOps(length) {
  const op = (_, index) => `  %x${index + 1} = arith.addf %x${index}, %x${Math.max(index - 2, 0)} : tensor<8xf32>\n`;
  const body = Array.from({ length }, op).join("");
  return `func.func @long(%x0: tensor<8xf32>) -> tensor<8xf32> {\n${body}  return %x${length} : tensor<8xf32>\n}\n`;
}

test("a pass log", async (suite) => {
  const user = await start(suite);
  const { page, keyboard } = user;
  const lens = (text) => page.locator(".codelens-decoration", { hasText: text }).first();
  const after = user.diff.locator(".editor.modified");

  await user.step("it is known by its text, has no errors, and folds its idle passes", async () => {
    await user.open("passes.log");
    await lens(/tosa-to-linalg.*@activate.*6.ops.*\+1.linalg.generic/).waitFor();
    await lens(/tosa-to-arith.*unchanged/).waitFor();
    await page.locator(".inline-folded").first().waitFor();

    assert.equal(await page.locator(".squiggly-error").count(), 0);
    await user.screenshot("log");
  });

  await user.step("which pass changed this op?", async () => {
    await user.goTo(...find(user, "passes.log", "tosa.sub"));
    await user.command("MLIR: Follow Through the Passes");
    await user.row(/TosaToLinalg.*changes.*linalg.generic/).waitFor();
    await user.screenshot("follow");

    await user.row("TosaToLinalg").click();
    await user.tab("6. After TosaToLinalg").waitFor();
    await user.line("arith.subf", after).waitFor();
  });

  await user.step("stepping skips idle passes, and a replaced op is one changed line", async () => {
    await keyboard.press("Alt+]");
    await user.line("arith.constant", after).waitFor();
    await eventually(async () => assert.equal(await after.locator(".view-overlays .line-insert").count(), 1));
    await user.screenshot("step");

    await keyboard.press("Alt+]");
    await user.tab("9. After OneShotBufferize").waitFor();
    await user.tab("7. After").waitFor({ state: "detached" });
    await user.command("MLIR: Step to the Previous Pass");
    await user.tab("7. After TosaToArith").waitFor();
    await user.tab("9. After").waitFor({ state: "detached" });
  });

  await user.step("a dump is extracted, and compared with another file", async () => {
    await user.command("MLIR: Extract This Dump");
    await page.locator(".quick-input-title", { hasText: "Extract the dump" }).waitFor();
    await user.row("passes.log").waitFor();
    await keyboard.press("Enter");
    await user.tab("7-tosa-to-arith.mlir").waitFor();
    assert.match(user.onDisk("7-tosa-to-arith.mlir"), /^\/\/ -----\/\/ IR Dump After TosaToArith[^]*\n}\n$/);

    await user.command("MLIR: Compare, Ignoring Names");
    await user.row("model.mlir").click();
    await user.tab("model.mlir ↔ 7-tosa-to-arith.mlir").waitFor();
  });

  await user.step("a failed pass stands out, and its error leads to the source", async () => {
    await user.open("failed.txt");
    await lens("FAILED").waitFor();
    await page.locator(".squiggly-warning").first().waitFor();

    await user.command("MLIR: Go to the Log's First Error");
    await user.notification(/3\. After OneShotBufferize.*op was not bufferized/);
    await user.screenshot("failed pass");
    await user.dismiss("op was not bufferized");

    await page.locator(".detected-link", { hasText: "model.mlir" }).first().click({ modifiers: ["Control"] });
    await user.status("Ln 2, Col 15").waitFor();
  });

  await user.step("a file in a tree of dumps knows the others", async () => {
    await user.open("1_one-shot-bufferize.mlir", "tree/builtin_module_no-symbol-name");
    await lens(/\+3.memref.alloc/).click();
    await user.tab("9. After OneShotBufferize").waitFor();
  });

  await user.step("a log that is too large for extensions to see is listed, and its dumps open", async () => {
    const dump = (pass, length) => `// -----// IR Dump After ${pass} (${pass}) //----- //\n${chainOfOps(length)}\n`;
    writeFileSync(join(user.folder, "huge.log"), dump("idle", 10_000).repeat(110) + dump("last", 3));

    // VS Code asks before it loads such a file, and nothing here needs it to.
    await keyboard.press("Control+P");
    await user.pick(join(user.folder, "huge.log"), "huge.log");
    await page.getByRole("button", { name: "Open Anyway" }).waitFor();

    await user.command("MLIR: List the Passes of a Log");
    await page.getByPlaceholder("The pass whose changes to show").waitFor();
    await user.screenshot("passes");
    await user.pick("111. After last", "-9997 arith.addf");
    await user.line(/return.%x3/, after).waitFor();

    await user.command("MLIR: Open This Dump");
    await user.tab("111-last.mlir").waitFor();
    await user.hover(3, 5, "8 elements");
  });
});

test("a model", async (suite) => {
  const user = await start(suite);
  const { page, keyboard } = user;
  const panel = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  const node = (text) => panel.locator(".node", { hasText: text }).first();
  const current = (text) => panel.locator(".node.current", { hasText: text });
  const transform = () => panel.locator("svg > g").getAttribute("transform");
  const product = find(user, "export.mlir", "stablehlo.dot_general");

  await user.step("which Python line made it?", async () => {
    await user.open("export.mlir");
    const hover = await user.hover(...product, "model.py:11");
    await user.screenshot("source");
    await hover.locator("a", { hasText: "model.py:15" }).click();
    await user.status("Ln 15,").waitFor();

    await user.open("export.mlir");
    await user.command("MLIR: Go to Source");
    await user.status("Ln 11,").waitFor();
  });

  await user.step("what takes the memory?", async () => {
    await user.open("export.mlir");
    await user.hover(...find(user, "export.mlir", "@main"), "128.0 KiB in %0: tensor<64x512xf32>");
    await user.screenshot("statistics");
    await keyboard.press("Escape");

    await user.command("MLIR: Show Statistics");
    await user.line(/Parameters:.32\.0.KiB/, user.groups.last()).waitFor();
    await user.tab("statistics").click({ button: "middle" });
    await user.line("func.func").click();
  });

  await user.step("hover describes the weights, and a view leaves them out", async () => {
    await user.hover(...find(user, "export.mlir", 'dense<"0x'), "minimum -1.0, maximum 1.0");
    await keyboard.press("Escape");

    await user.command("MLIR: View Without Large Constants");
    await user.line("dense_resource<__elided__>").waitFor();
  });

  await user.step("the picture follows the cursor, and a click goes to the op", async () => {
    await user.goTo(...product);
    await user.command("MLIR: Show Data Flow");
    await current("stablehlo.dot_general").waitFor();
    await panel.locator(".edge", { hasText: "16x512xf32" }).waitFor();

    await user.goTo(...find(user, "export.mlir", "stablehlo.tanh"));
    await current("stablehlo.tanh").waitFor();

    await node("stablehlo.multiply").click();
    await user.status(`Ln ${find(user, "export.mlir", "stablehlo.multiply")[0]},`).waitFor();
    await current("stablehlo.multiply").waitFor();
    await panel.getByRole("button", { name: "Fit" }).click();
    await user.screenshot("graph");
  });

  await user.step("it pans and zooms", async () => {
    const { x, y } = await page.locator("iframe.webview").boundingBox();
    const fitted = await transform();

    await page.mouse.move(x + 15, y + 100);
    await page.mouse.down();
    await page.mouse.move(x + 60, y + 140, { steps: 4 });
    await page.mouse.up();
    const panned = await transform();
    assert.notEqual(panned, fitted);

    await page.mouse.wheel(0, -200);
    await eventually(async () => assert.notEqual((await transform()).split("scale")[1], panned.split("scale")[1]));
  });

  await user.step("it shows what one value depends on", async () => {
    await user.line("stablehlo.tanh").click({ position: { x: 42, y: 5 } });
    await user.command("MLIR: Show What This Value Depends On");
    await panel.getByText("%1 in @main").waitFor();
    assert.equal(await panel.locator(".node").count(), 4);
  });

  await user.step("a long function shows the neighbourhood of the cursor, in the light theme too", async () => {
    writeFileSync(join(user.folder, "long.mlir"), chainOfOps(5000));
    await user.open("long.mlir");
    await user.goTo(2001, 5);
    await user.command("MLIR: Show Data Flow");
    await panel.getByText("the nearest 120 of 5002 nodes").waitFor();
    await current("%x2000").waitFor();

    await user.goTo(4001, 5);
    await current("%x4000").waitFor();

    await user.command("Preferences: Toggle between Light/Dark Themes");
    await panel.locator("body.vscode-light").waitFor();
    await user.screenshot("graph light");
  });
});
