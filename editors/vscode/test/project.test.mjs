// A project that defines a dialect, from its first opening on. It needs llvm-tblgen and MLIR's headers.

import assert from "node:assert/strict";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, User } from "./user.mjs";

const TYPES = "include/paint-types.td";
const fixture = (name) => [name, readFileSync(join(root, "tests/dialect", name), "utf8")];

test("a project with a dialect", async (suite) => {
  const user = await User.start(suite, { files: Object.fromEntries(["picture.mlir", "paint.td", TYPES].map(fixture)) });
  const error = user.page.locator(".squiggly-error").first();

  await user.step("the offer sets it up, and its ops are then checked", async () => {
    await user.answer("defines the dialect `paint`", "Set Up");
    await error.waitFor();
    assert.equal(user.onDisk("mlir-analyzer.toml"), 'dialects = ["paint.td"]\ninclude = ["include"]\n');
  });

  await user.step("the status tells where the dialect comes from", async () => {
    await user.command("MLIR: Show Status");
    await user.line(/paint..paint\.td/).waitFor();
    await user.screenshot("status");
  });

  await user.step("a missing include is an error in the TableGen file, until it appears", async () => {
    await user.open("paint.td");
    renameSync(join(user.folder, TYPES), join(user.folder, "aside.txt"));
    await error.waitFor();
    await user.hover(1, 12, "cannot load the dialect");
    await user.keyboard.press("Escape");

    renameSync(join(user.folder, "aside.txt"), join(user.folder, TYPES));
    await error.waitFor({ state: "detached" });
    await user.open("picture.mlir");
    await error.waitFor();
  });

  await user.step("the command finds nothing to add, and opens the configuration", async () => {
    await user.command("MLIR: Set Up the Project's Dialects");
    await user.line(/dialects.=/).waitFor();
    await user.dismiss("Found nothing to add");
  });
});
