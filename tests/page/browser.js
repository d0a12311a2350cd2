// What the tests share: the programs, a folder for their pages, and a real browser.
// CHROMIUM names the browser if it is not on the PATH. PROGRAMS names a folder of programs that are built already.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };
export const SMALL_PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

const execute = (program, args) => execFileSync(program, args, { encoding: "utf8", maxBuffer: 1 << 28 });

function build(name) {
  if (process.env.PROGRAMS) return join(process.env.PROGRAMS, name);
  const messages = execute("cargo", ["build", "--profile", "test", "--example", name, "--message-format", "json"]);
  return messages.trim().split("\n").map(JSON.parse).findLast((message) => message.executable).executable;
}

const programs = {};
/** Runs one of the example programs, and returns what it prints. */
export const run = (name, ...args) => execute((programs[name] ??= build(name)), args);
export const hex = (...args) => JSON.parse(run("hex", ...args, "--json"));

const folder = mkdtempSync(join(tmpdir(), "pages-"));
export const scratch = (name) => join(folder, name);

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? process.env.PATH.split(delimiter).map((path) => join(path, "chromium")).find(existsSync),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Runs `steps` on a page, which must fetch nothing and raise no error. */
export async function visit(file, steps, options = DESKTOP) {
  const page = await browser.newPage(options);
  const url = pathToFileURL(file).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  try {
    await page.goto(url);
    await steps(page);
  } finally {
    await page.close();
    // If the steps failed too, a script error is the likelier cause.
    assert.deepEqual(faults, []);
  }
}

export async function assertFits(page) {
  const [needed, room] = await page.$eval("html", (root) => [root.scrollWidth, root.clientWidth]);
  assert.ok(needed <= room, `the page scrolls sideways: ${needed} px in ${room}`);
}
