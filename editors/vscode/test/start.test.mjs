// Which server starts, what the status bar says of it, and the walkthrough.

import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, server, tour, User } from "./user.mjs";

const PROGRAM = ".venv/bin/mlir-analyzer";
const QUESTION = "this project's own server";

/** The server in its environment leaves a trace when it runs. */
const files = (folder) => ({
  "a.mlir": tour.replace("%six, %seven", "%six, %sevn"),
  [PROGRAM]: `#!/bin/sh\ntouch '${folder}/has-run'\nexec '${server}' "$@"\n`,
});

const hasRun = (user) => existsSync(join(user.folder, "has-run"));
const statusOf = (user, program) => user.page.locator(`.statusbar-item[aria-label*="${program}"]`);

test("a project with a server of its own", async (suite) => {
  const user = await User.start(suite, { files });

  await user.step("the extension's server runs while the question shows the full path", async () => {
    const question = await user.notification(QUESTION);
    await statusOf(user, "server/mlir-analyzer").waitFor();
    await user.page.locator(".squiggly-error").first().waitFor();

    assert.ok((await question.innerText()).includes(join(user.folder, PROGRAM)));
    assert.ok(!hasRun(user));
    await user.screenshot("own server");
  });

  await user.step("a yes runs it, after a restart too", async () => {
    await user.answer(QUESTION, "Run It");
    await statusOf(user, PROGRAM).waitFor();

    rmSync(join(user.folder, "has-run"));
    await user.command("MLIR: Restart Server");
    await eventually(() => assert.ok(hasRun(user)));
  });

  await user.step("the answer can be taken back", async () => {
    await user.command("MLIR: Choose the Server");
    await user.answer(QUESTION, "No");
    await statusOf(user, "server/mlir-analyzer").waitFor();
  });

  await user.step("the status item lists the dialects", async () => {
    await statusOf(user, "server/mlir-analyzer").click();
    await user.tab("MLIR Status").waitFor();
  });

  await user.step("the walkthrough opens the tour, where a save shows the preview", async () => {
    await user.command("Welcome: Open Walkthrough");
    await user.page.getByPlaceholder("Select a walkthrough").waitFor();
    await user.pick("MLIR", "Get Started with MLIR");
    await user.page.getByRole("button", { name: "Open the Tour" }).first().click();

    await user.line(/%answer.*⇒.42/, user.groups.last()).waitFor();
    await user.screenshot("walkthrough");
    await user.keyboard.type("// mine\n");
    await user.keyboard.press("Control+S");
    await user.diff.waitFor();
  });
});

test("an untrusted workspace with a server of its own", async (suite) => {
  const user = await User.start(suite, { files, isTrusted: false });

  await user.step("it is neither offered nor run", async () => {
    await statusOf(user, "server/mlir-analyzer").waitFor();
    await user.command("MLIR: Choose the Server");
    await user.notification("An untrusted workspace");

    assert.equal(await user.notifications(QUESTION).count(), 0);
    assert.ok(!hasRun(user));
  });
});
