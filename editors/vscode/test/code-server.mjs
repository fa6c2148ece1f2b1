// Runs real VS Code in a browser, on loopback only. CODE_SERVER names the `bin` folder that holds `code-server`.

import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { chromium } from "playwright-core";

/** How long anything may take before a test gives up. No test waits this long unless it fails. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 180_000);

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.activityBar.location": "hidden",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "security.workspace.trust.startupPrompt": "never",
  "chat.disableAIFeatures": true,
  "telemetry.telemetryLevel": "off",
  "extensions.autoCheckUpdates": false,
};
const BROWSER_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

function listeningAddress(server) {
  return new Promise((resolve, reject) => {
    server.on("exit", () => reject(new Error("code-server has exited")));
    server.stdout.on("data", (data) => {
      const address = /HTTP server listening on http:\/\/([\d.:]+)/.exec(data);
      if (address) resolve(address[1]);
    });
  });
}

/** Opens a new project that holds `files`, by name, and shows the first of them. They may be a function of its folder. */
export async function openEditor({ extensions, files: given, settings = {}, machineSettings = {}, isTrusted = true }) {
  const home = mkdtempSync(join(tmpdir(), "mlir-vscode-"));
  const folder = join(home, "project");
  const files = typeof given === "function" ? given(folder) : given;
  for (const [name, text] of Object.entries(files)) {
    const file = join(folder, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { mode: String(text).startsWith("#!") ? 0o755 : 0o644 });
  }

  const data = join(home, "data");
  // This is a remote window, in which the settings that name programs are the machine's.
  for (const [level, values] of Object.entries({ User: { ...SETTINGS, ...settings }, Machine: machineSettings })) {
    mkdirSync(join(data, level), { recursive: true });
    writeFileSync(join(data, level, "settings.json"), JSON.stringify(values));
  }

  const path = `${process.env.CODE_SERVER}:${process.env.PATH}`;
  const env = { ...process.env, PATH: path, EXTENSIONS_GALLERY: "{}", XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home };
  const folders = ["--user-data-dir", data, "--extensions-dir", join(home, "extensions")];
  const flags = [...folders, "--disable-telemetry", "--disable-update-check"];
  execFileSync("code-server", [...flags, ...extensions.flatMap((vsix) => ["--install-extension", vsix])], { env });

  const serving = ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-proxy"];
  if (isTrusted) serving.push("--disable-workspace-trust");
  const server = spawn("code-server", [...flags, ...serving], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const address = await listeningAddress(server);

  const browser = await chromium.launch({ executablePath: "/usr/bin/chromium", args: BROWSER_FLAGS });
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(PATIENCE_MS);

  const project = `http://${address}/?folder=${folder}`;
  const first = join(folder, Object.keys(files)[0]);
  const payload = JSON.stringify([["openFile", `vscode-remote://${address}${first}`]]);
  await page.goto(`${project}&payload=${encodeURIComponent(payload)}`);

  // With the payload, VS Code would open that file and not restore the editors.
  const reload = () => page.goto(project);
  const close = async () => {
    await browser.close();
    process.kill(-server.pid, "SIGKILL");
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  return { page, folder, reload, close };
}
