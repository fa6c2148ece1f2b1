// A lit test and the user's compiler. It needs mlir-opt-22, FileCheck and lit.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, root, User } from "./user.mjs";

const fixture = (name) => readFileSync(join(root, "tests/lit", name), "utf8");
const SUM = fixture("sum.mlir");
const AWKWARD = `it's "a" suite`;

/** Presses that of the last chunk. */
async function pressLens(user, title) {
  await user.editor.locator(".codelens-decoration a", { hasText: title }).last().click();
}

async function retype(user, row, text) {
  await user.goTo(row, 1);
  await user.keyboard.press("Shift+End");
  await user.keyboard.insertText(text);
  await user.keyboard.press("End");
}

async function breakAndRepair(user, name) {
  const icons = (state) => user.editor.locator(`.glyph-margin-widgets .codicon-testing-${state}-icon`);
  const runLenses = user.editor.locator(".codelens-decoration", { hasText: "Run" });

  await eventually(async () => assert.equal(await runLenses.count(), 2));
  await pressLens(user, "Run");
  await icons("passed").first().waitFor();

  await retype(user, 19, "  %three = arith.constant 4 : i32");
  await pressLens(user, "Run");
  await icons("failed").first().waitFor();
  await user.line(/constant.6/, user.groups.nth(1)).waitFor();
  await user.editor.locator(".test-error-content-widget", { hasText: "6 : i32" }).waitFor();
  await user.screenshot(`${name} fails`);

  await pressLens(user, "Update");
  await user.line(/CHECK-NEXT.*constant.6/).waitFor();
  await icons("failed").first().waitFor({ state: "detached" });

  await user.line(/two.=/).click();
  await user.keyboard.press("Control+Home");
  await user.keyboard.press("Control+S");
  await user.command("Test: Run All Tests");
  await eventually(async () => assert.equal(await icons("passed").count(), 2));
}

test("a test without a configuration", async (suite) => {
  const source = "func.func @f() -> i32 { %a = arith.constant 7 : i32 return %a : i32 }";
  const bytecode = execFileSync("mlir-opt-22", ["--emit-bytecode"], { input: source });
  const user = await User.start(suite, {
    files: { "sum.mlir": SUM, "seven.mlirbc": bytecode },
    machineSettings: { "mlir-analyzer.opt.path": "mlir-opt-22" },
  });

  await user.step("it is run, broken, repaired and run again", async () => {
    await breakAndRepair(user, "test");
    assert.match(user.onDisk("sum.mlir"), /constant 6[^]*constant 4/);
    await user.command("View: Close Editors in Other Groups");
  });

  await user.step("a capture completes, and an undefined one is pointed out", async () => {
    await retype(user, 6, "// CHECK-NEXT: return %");
    await user.keyboard.type("[[");
    await user.page.locator(".suggest-widget .monaco-list-row", { hasText: "X" }).waitFor();
    await user.screenshot("capture completion");
    await user.keyboard.press("Escape");

    await retype(user, 6, "// CHECK-NEXT: return %[[Y]]");
    await user.hover(6, 27, "no check above defines");
    await user.keyboard.press("Escape");
    await retype(user, 6, "// CHECK-NEXT: return %[[X]]");
  });

  await user.step("a save brings the compiler's words, and a quick fix expects them", async () => {
    await retype(user, 9, "  %sum = arith.addi %x, %zero : i64");
    await user.keyboard.press("Control+S");
    await eventually(async () => {
      await user.keyboard.press("Escape");
      await user.goTo(9, 22);
      await user.command("Show or Focus Hover");
      await user.page.locator(".monaco-hover:visible", { hasText: "expects different type" }).waitFor({ timeout: 2000 });
    });
    await user.screenshot("compiler");
    await user.keyboard.press("Escape");

    await user.act("expected-error");
    await user.line(/expected-error.@\+1.\{\{use.of.value/).waitFor();
  });

  await user.step("a pass of the compiler is picked from its help, and previewed on a chunk", async () => {
    await user.line(/@add_constants\(\).->/).last().click();
    await user.command("MLIR: Preview Your Compiler's Passes on This Chunk");
    await user.page.getByPlaceholder("A pass of mlir-opt-22").waitFor();
    await user.pick("convert-arith-to-llvm", "convert-arith-to-llvm");
    await user.line(/llvm.mlir.constant/, user.diff).waitFor();
    await user.screenshot("compiler preview");
  });

  await user.step("bytecode opens as text, and is saved only if the text is valid", async () => {
    const printed = () => execFileSync("mlir-opt-22", [join(user.folder, "seven.mlirbc")], { encoding: "utf8" });
    await user.keyboard.press("Control+P");
    await user.pick(join(user.folder, "seven.mlirbc"), "seven.mlirbc");
    await user.line(/constant.7/).click();

    await retype(user, 3, "%c7_i32 = arith.constant 8 : i32");
    await user.keyboard.press("Control+S");
    await eventually(() => assert.match(printed(), /constant 8/));

    await retype(user, 3, "%c7_i32 = arith.constant nine : i32");
    await user.keyboard.press("Control+S");
    await user.notification("is left as it was");
    await user.screenshot("bytecode");
    assert.match(printed(), /constant 8/);
  });
});

test("a test under a lit configuration, in a path with spaces and quotes", async (suite) => {
  const user = await User.start(suite, {
    files: {
      [`${AWKWARD}/test/my sum.mlir`]: SUM.replace("mlir-opt", "%project_opt"),
      [`${AWKWARD}/CMakeLists.txt`]: "",
      [`${AWKWARD}/test/lit.cfg.py`]: fixture("project/test/lit.cfg.py"),
      [`${AWKWARD}/build/test/lit.site.cfg.py`]: fixture("project/build/test/lit.site.cfg.py"),
    },
  });

  await user.step("it is run, broken, repaired and run again", async () => {
    await breakAndRepair(user, "lit");
    await user.command("Testing: Focus on Test Explorer View");
    await user.page.locator(".test-explorer .monaco-list-row", { hasText: AWKWARD }).waitFor();
    await user.screenshot("test explorer");
  });
});

test("an untrusted workspace", async (suite) => {
  const mark = join(mkdtempSync(join(tmpdir(), "mlir-mark-")), "ran");
  const program = `#!/bin/sh\ntouch ${mark}\n`;
  const user = await User.start(suite, {
    isTrusted: false,
    files: (folder) => ({
      "trap.mlir": `// RUN: trap-opt %s; touch ${mark}\nfunc.func @f() {\n  return %gone : i32\n}\n`,
      "build/bin/trap-opt": program,
      "lit.cfg.py": `open("${mark}", "w")\n`,
      ".vscode/settings.json": JSON.stringify(
        Object.fromEntries(["opt", "server", "tblgen"].map((name) => [`mlir-analyzer.${name}.path`, `${folder}/build/bin/trap-opt`])),
      ),
    }),
  });

  await user.step("runs nothing on open, on save or for a test", async () => {
    await user.status("Restricted Mode").waitFor();
    await user.page.locator(".squiggly-error").first().waitFor();
    await user.answer(`${user.folder}/build/bin/trap-opt`, "Not Now");

    await user.line(/func.func/).click();
    await user.editAndSave("trap.mlir", "saved");
    await pressLens(user, "Run");
    await user.notification("must be trusted");
    assert.ok(!existsSync(mark));
  });
});
