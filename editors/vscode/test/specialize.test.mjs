// A model with symbolic dims, and a loop: their hints, and the action that makes the model static.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, root, User } from "./user.mjs";

const model = readFileSync(join(root, "tests/models/scaled.mlir"), "utf8");
const loop = `func.func @sum(%n: index, %zero: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %buffer = memref.alloca(%n) : memref<?xf32>
  %end = arith.addi %n, %c1 : index
  scf.for %i = %c0 to %end step %c1 {
    %lane = arith.remui %i, %c8 : index
    %fits = arith.cmpi ult, %lane, %c8 : index
    cf.assert %fits, "lane"
    memref.store %zero, %buffer[%i] : memref<?xf32>
  }
  return
}
`;

test("dims and ranges", async (suite) => {
  const user = await User.start(suite, { files: { "scaled.mlir": model, "loop.mlir": loop } });
  const box = user.page.locator(".quick-input-widget");

  async function answer(sizes) {
    await box.locator("input").fill(sizes);
    await user.keyboard.press("Enter");
  }

  await user.step("hints are in the names of the file", async () => {
    await user.line(/%flat.*\(b.\*.s\).×.4/).waitFor();
    await user.screenshot("named dims");
  });

  await user.step("the action asks for sizes, and again if they are wrong", async () => {
    await user.goTo(2, 25);
    await user.act("Specialize %x");
    await box.filter({ hasText: "b × s × 4" }).waitFor();

    await answer("2");
    await box.filter({ hasText: "give 2 sizes" }).waitFor();
    await user.screenshot("specialize");
  });

  await user.step("the model becomes static, and keeps its comments", async () => {
    await answer("2, 3");
    await user.line(/@main.*tensor<6x4xf32>/).waitFor();
    await user.line(/×/).waitFor({ state: "detached" });
    await user.screenshot("specialized");

    await user.keyboard.press("Control+S");
    await eventually(() => assert.doesNotMatch(user.onDisk("scaled.mlir"), /\?/));
    assert.match(user.onDisk("scaled.mlir"), /call @scaled\(%x, %scale\) : \(tensor<2x3x4xf32>, tensor<2xf32>\) -> tensor<6x4xf32>/);
    assert.match(user.onDisk("scaled.mlir"), /One row for each token/);
  });

  await user.step("a loop shows its ranges, and the access that leaves its buffer", async () => {
    await user.open("loop.mlir");
    await user.line(/%fits.*always.true/).waitFor();
    await user.hover(8, 7, "[0, 7]");
    await user.screenshot("range");
    await user.keyboard.press("Escape");

    await user.hover(11, 34, "index %n is outside");
    await user.screenshot("out of bounds");
  });
});
