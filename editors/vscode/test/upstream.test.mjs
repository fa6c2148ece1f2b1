// Beside an empty extension that has the name and the settings of LLVM's.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { createVSIX } from "@vscode/vsce";
import { server, tour, User } from "./user.mjs";

const MANIFEST = {
  name: "vscode-mlir",
  publisher: "llvm-vs-code-extensions",
  version: "0.0.1",
  engines: { vscode: "^1.91.0" },
  files: ["package.json"],
  contributes: {
    configuration: {
      properties: { "mlir.server_path": { type: "string" }, "mlir.enable": { type: "boolean", default: true } },
    },
  },
};

async function packageStandIn(suite) {
  const cwd = mkdtempSync(join(tmpdir(), "mlir-stand-in-"));
  suite.after(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "package.json"), JSON.stringify(MANIFEST));

  const packagePath = join(cwd, "stand-in.vsix");
  await createVSIX({ cwd, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
  return packagePath;
}

test("with LLVM's extension installed", async (suite) => {
  const user = await User.start(suite, {
    extensions: [await packageStandIn(suite)],
    files: { "tour.mlir": tour, "mlir-lsp-server": "", ".vscode/settings.json": "" },
    settings: { "mlir.server_path": server },
  });
  const hint = user.line(/%answer.*⇒.42/);

  await user.step("no second mlir-analyzer starts", async () => {
    await user.dismiss("already runs mlir-analyzer");
    await user.command("MLIR: Preview a Pass");
    await user.dismiss("needs an MLIR file and this extension's server");
    assert.equal(await hint.count(), 0);
  });

  await user.step("once its server is turned off, ours starts", async () => {
    await user.command("MLIR: Restart Server");
    await user.answer("already runs mlir-analyzer", "Turn Off Its Server");
    await hint.waitFor();
  });

  await user.step("beside LLVM's own server, ours starts and says why errors show twice", async () => {
    await user.open("settings.json", ".vscode");
    await user.keyboard.insertText(JSON.stringify({ "mlir.enable": true, "mlir.server_path": "" }));
    await user.keyboard.press("Control+S");

    await user.notification("runs a server of its own");
    await user.open("tour.mlir");
    await user.hover(7, 5, "0x2A");

    await user.notification("runs a server of its own");
    assert.equal(await user.notifications("failed").count(), 0);
  });
});
