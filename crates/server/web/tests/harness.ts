// A real server and a real browser.

import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { promisify } from "node:util";
import type { OpenAPI3 } from "openapi-typescript";
import { chromium, type Page } from "playwright-core";

const TARGET = process.env.CARGO_TARGET_DIR ?? resolve(import.meta.dirname, "../../../../target");
const TORRE = process.env.TORRE ?? join(TARGET, "debug/torre");

export function launchBrowser() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((it) => join(it, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("Install Chromium, or name a browser in CHROMIUM.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** `torre serve` in a folder of its own. It keeps its port when it is started again. */
export class Server {
  readonly folder = mkdtempSync(join(tmpdir(), "torre-"));
  url = "http://127.0.0.1:0/";
  private process?: ChildProcess;

  async start() {
    const flags = ["--port", new URL(this.url).port, "--data-dir", "data", "--matches", "runs"];
    const child = spawn(TORRE, ["serve", ...flags], { cwd: this.folder, stdio: "pipe" });
    this.process = child;
    this.url = await new Promise((resolve, reject) => {
      child.stdout.once("data", (address) => resolve(String(address).trim()));
      child.once("error", reject);
      child.once("exit", () => reject(new Error(`torre serve ended: ${child.stderr.read()}`)));
    });
  }

  /** Asks the API directly. A text is sent as it is, and anything else as JSON. */
  async ask(call: string, body?: unknown) {
    const [method, path = ""] = call.split(" ");
    const response = await fetch(new URL(path, this.url), {
      method,
      headers: { "Content-Type": "application/json" },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${call}: ${text}`);
    return text.startsWith("{") ? JSON.parse(text) : text;
  }

  async description(): Promise<OpenAPI3> {
    return (await fetch(`${this.url}openapi.json`)).json();
  }

  async kill() {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }

  async discard() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }

  /** Runs another command of Torre's in the server's folder. */
  run(command: string) {
    return promisify(execFile)(TORRE, command.split(" "), { cwd: this.folder });
  }
}

/** The middle of a square or a cell on the screen, with the first side at the bottom. */
async function pointOf(page: Page, square: string) {
  const size = (await page.locator(".board .towers-board").count()) ? 5 : 8;
  const box = await page.locator(".board").boundingBox();
  if (!box) throw new Error("There is no board.");
  const [column, row] = [square.charCodeAt(0) - "a".charCodeAt(0), size - Number(square[1])];
  const along = (place: number) => ((place + 0.5) * box.width) / size;
  return [box.x + along(column), box.y + along(row)] as const;
}

export async function click(page: Page, ...squares: string[]) {
  for (const square of squares) await page.mouse.click(...(await pointOf(page, square)));
}

export async function drag(page: Page, from: string, to: string) {
  await page.mouse.move(...(await pointOf(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOf(page, to)), { steps: 4 });
  await page.mouse.up();
}

export async function type(page: Page, move: string) {
  await page.locator(".move-box input").fill(move);
  await page.keyboard.press("Enter");
}

/** Waits until the list has exactly `count` moves on its main line. */
export const plies = (page: Page, count: number) =>
  page.waitForFunction((it) => document.querySelectorAll(".moves > .move").length === it, count);

/** Waits for a board whose position has `part` in it. */
export const position = (page: Page, part: string) =>
  page.locator(`.board[data-position*="${part}"]`).waitFor();
