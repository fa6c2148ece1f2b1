// What a user does in VS Code, with the packaged extension. Screenshots go to `target/screenshots`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { openEditor, PATIENCE_MS } from "./code-server.mjs";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const tour = readFileSync(join(root, "examples/tour.mlir"), "utf8");

/** The copy that was packaged. */
export const server = join(root, "editors/vscode/server/mlir-analyzer");

/** What VS Code may have dropped is asked for again after this long. */
const RETRY_MS = 5000;

/** Waits until `check` no longer throws. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    try {
      return await check();
    } catch {
      await sleep(100);
    }
  }
  return check();
}

export class User {
  /** Starts VS Code for the test `suite`, and waits for the first of the `files`. */
  static async start(suite, { extensions = [], ...project }) {
    const vsix = join(root, "target/dist/mlir-analyzer.vsix");
    const window = await openEditor({ extensions: [vsix, ...extensions], ...project });
    suite.after(window.close);

    const user = new User(suite, window);
    await user.editor.locator(".view-line").first().click({ position: { x: 1, y: 5 } });
    await user.keyboard.press("Control+B");
    return user;
  }

  constructor(suite, { page, folder, reload }) {
    Object.assign(this, { suite, page, folder, reload });
    this.keyboard = page.keyboard;
    this.groups = page.locator(".editor-group-container");
    this.editor = this.groups.first();
    this.diff = page.locator(".monaco-diff-editor");
    this.notificationList = page.locator(".notifications-center.visible");
    this.problems = page.locator("#status\\.problems");
  }

  step(name, run) {
    return this.suite.test(name, () =>
      run().catch(async (failure) => {
        await this.screenshot(`failure ${name}`);
        throw failure;
      }),
    );
  }

  screenshot(name) {
    return this.page.screenshot({ path: join(root, `target/screenshots/${name}.png`) });
  }

  /** VS Code draws a space as another character, so `text` is best a pattern with `.` for each. */
  line(text, within = this.editor) {
    return within.locator(".view-line", { hasText: text }).first();
  }

  tab(title) {
    return this.page.locator(".tab", { hasText: title });
  }

  /** The notifications that hold `text`, while their list is open. */
  notifications(text) {
    return this.notificationList.locator(".notification-list-item", { hasText: text });
  }

  /** Waits for a notification in their list, since a toast may hide before a slow machine has looked. */
  async notification(text) {
    const notification = this.notifications(text).first();

    // The list closes whenever it becomes empty.
    await eventually(async () => {
      if (!(await this.notificationList.isVisible())) {
        await this.command("Notifications: Show Notifications");
      }
      await notification.waitFor({ timeout: RETRY_MS });
    });
    return notification;
  }

  /** Waits for a notification, and then clears them all. */
  async dismiss(text) {
    await this.notification(text);
    await this.command("Notifications: Clear All Notifications");
    await this.notificationList.waitFor({ state: "hidden" });
  }

  /** Waits for a notification, and presses one of its buttons. */
  async answer(text, button) {
    const notification = await this.notification(text);
    await notification.getByRole("button", { name: button, exact: true }).click();
  }

  status(text) {
    return this.page.locator(".statusbar-item", { hasText: text });
  }

  row(text) {
    return this.page.locator(".quick-input-list .monaco-list-row", { hasText: text }).first();
  }

  onDisk(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  /** Types into the quick input that is open, and takes its first row once that holds `row`. */
  async pick(text, row) {
    await this.page.locator(".quick-input-box input").fill(text);
    await this.page.locator(".quick-input-list .monaco-list-row.focused", { hasText: row }).waitFor();
    await this.keyboard.press("Enter");
  }

  async goTo(row, column) {
    await this.keyboard.press("Control+G");
    await this.pick(`:${row}:${column}`, String(row));
    await this.page.locator(".quick-input-widget").waitFor({ state: "hidden" });
  }

  /** Asks again until the hover holds `text`, since the server may still be starting. */
  async hover(row, column, text) {
    const hover = this.page.locator(".monaco-hover:visible", { hasText: text });
    await this.goTo(row, column);

    await eventually(async () => {
      if (!(await hover.isVisible())) {
        await this.keyboard.press("Control+K");
        await this.keyboard.press("Control+I");
      }
      await hover.waitFor({ timeout: RETRY_MS });
    });
    return hover;
  }

  async command(title) {
    await this.keyboard.press("F1");
    await this.pick(`>${title}`, title);
  }

  async open(name, subfolder = "") {
    await this.keyboard.press("Control+P");
    await this.pick(join(this.folder, subfolder, name), name);
    await this.page.locator(`.editor-group-container.active .monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  async previewPass(pass) {
    await this.command("MLIR: Preview a Pass");
    await this.page.getByPlaceholder("The pass to preview").waitFor();
    await this.pick(pass, pass);
  }

  /** Types a comment as a new first line, saves, and finds it in the file. */
  async editAndSave(name, comment) {
    await this.keyboard.press("Control+Home");
    await this.keyboard.type(`// ${comment}\n`);
    await this.keyboard.press("Control+S");
    await eventually(() => assert.equal(this.onDisk(name).split("\n", 1)[0], `// ${comment}`));
  }

  /** Picks an action from the menu that `openMenu` shows. */
  async act(title, openMenu = () => this.keyboard.press("Control+.")) {
    const row = this.page.locator(".action-widget .monaco-list-row", { hasText: title }).first();

    // VS Code drops its request if diagnostics arrive meanwhile.
    await eventually(async () => {
      if (!(await row.isVisible())) {
        await this.keyboard.press("Escape");
        await openMenu();
      }
      await row.waitFor({ timeout: RETRY_MS });
    });

    // The menu ignores the mouse until it has moved.
    const box = await row.boundingBox();
    await this.page.mouse.move(box.x + 40, box.y + 8, { steps: 3 });
    await row.click();
  }
}
