// Evaluate, from its lens and from the command palette.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, root, User } from "./user.mjs";

const example = readFileSync(join(root, "examples/evaluate.mlir"), "utf8");

test("evaluating a function", async (suite) => {
  const user = await User.start(suite, { files: { "evaluate.mlir": example } });
  const input = user.page.locator(".quick-input-box input");

  /** The texts that decorations add to the line. */
  const added = (text) =>
    user.line(text).evaluate((line) => {
      const after = (span) => line.ownerDocument.defaultView.getComputedStyle(span, "::after").content;
      const contents = [...line.querySelectorAll("span")].map(after);
      return contents.filter((content) => content !== "none").join(" ");
    });

  const answer = async (offered, text) => {
    await user.page.locator(".quick-input-title", { hasText: "Evaluate @mean" }).waitFor();
    assert.equal(await input.inputValue(), offered);
    await input.fill(text);
    await user.keyboard.press("Enter");
  };

  await user.step("hover derives the value of a call on constants", async () => {
    await user.hover(23, 4, "Derivation");
    await user.screenshot("derivation");
    await user.keyboard.press("Escape");
  });

  await user.step("the lens asks for the arguments, and shows every value", async () => {
    await user.goTo(1, 1);
    await user.line(/Press.Evaluate/).waitFor();
    const lenses = user.editor.locator(".codelens-decoration a", { hasText: "Evaluate" });
    await eventually(async () => assert.equal(await lenses.count(), 2));

    const heights = await lenses.evaluateAll((links) => links.map((link) => link.getBoundingClientRect().top));
    await lenses.nth(heights.indexOf(Math.min(...heights))).click();
    await answer("[1, 1]", "[3, 5, 10]");

    await eventually(async () => assert.match(await added(/arith.addi.%sum/), /↦ 3, 8, 18/));
    assert.match(await added(/scf.for/), /#0 ↦ 18.*#1 ↦ 3.*↦ 0, 1, 2/);
    await user.screenshot("evaluate");
    await user.dismiss("@mean returns 6 : i32");
  });

  await user.step("the command offers the last arguments again, and shows where a run stops", async () => {
    await user.goTo(10, 1);
    await user.command("MLIR: Evaluate This Function");
    await answer("[3, 5, 10]", "[]");

    await eventually(async () => assert.match(await added(/arith.divsi/), /divides by zero/));
    assert.equal(await added(/arith.addi.%sum/), "");
    await user.screenshot("evaluate-stop");
    await user.dismiss("@mean stops on line 15");
  });

  await user.step("an edit clears the values", async () => {
    await user.goTo(2, 1);
    await user.keyboard.type("// later");
    await eventually(async () => assert.equal(await added(/arith.divsi/), ""));
  });

  await user.step("a wrong argument is named", async () => {
    await user.goTo(10, 1);
    await user.command("MLIR: Evaluate This Function");
    await answer("[]", "[1.5]");
    await user.dismiss("is no value for");
  });
});
