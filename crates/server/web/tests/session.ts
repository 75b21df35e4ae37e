// What every file of tests starts with: a server, a browser, and a page that each test finds fresh.
// A test fails too if its page throws, fetches from elsewhere or gets an undescribed answer.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, beforeEach } from "node:test";
import type { Browser, Page } from "playwright-core";
import { contractOf } from "./contract";
import { launchBrowser, Server } from "./harness";

export const server = new Server();
export let page: Page;
export let breachOf: ReturnType<typeof contractOf>;
let browser: Browser;
const faults: string[] = [];

before(async () => {
  [browser] = await Promise.all([launchBrowser(), server.start()]);
  breachOf = contractOf(await server.description());
  const context = await browser.newContext({ locale: "en", reducedMotion: "reduce" });
  context.on("weberror", (fault) => faults.push(String(fault.error())));
  context.on("request", (request) => {
    if (!request.url().startsWith(server.url)) faults.push(`fetched ${request.url()}`);
  });
  context.on("response", async (response) => {
    if (response.headers()["content-type"] !== "application/json") return;
    // The page may have stopped listening.
    const answer = await response.json().catch(() => undefined);
    const [method, { pathname }] = [response.request().method(), new URL(response.url())];
    const breach = answer && breachOf(method, pathname, response.ok(), answer);
    if (breach) faults.push(breach);
  });
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  page = await context.newPage();
});

after(async () => {
  await browser.close();
  await server.discard();
});

// A new page would be a new process, which takes longer than most tests.
beforeEach(async () => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto(`${server.url}app.css`);
  // The engine would take a core from every test of the analysis board.
  await page.evaluate('localStorage.clear(); localStorage["torre.1.engine"] = "false"');
  await page.goto(server.url);
});

afterEach(async () => {
  await page.unrouteAll({ behavior: "ignoreErrors" });
  for (const other of page.context().pages()) if (other !== page) await other.close();
  assert.deepEqual(faults.splice(0), []);
});

export const open = (route: string) => page.goto(`${server.url}#/${route}`);
export const see = (text: string | RegExp) => page.getByText(text).first().waitFor();
export const gone = (selector: string) => page.locator(selector).waitFor({ state: "detached" });
export const button = (name: string) => page.getByRole("button", { name, exact: true });
export const press = (name: string) => button(name).click();
export const follow = (name: string | RegExp) => page.getByRole("link", { name }).first().click();
export const texts = (selector: string) => page.locator(selector).allInnerTexts();

/** Waits until exactly `wanted` elements fit `selector`. */
export const count = (selector: string, wanted: number) =>
  page.waitForFunction((it) => document.querySelectorAll(it.selector).length === it.wanted, {
    selector,
    wanted,
  });

/** Starts the game that the lobby shows. */
export async function start() {
  await press("Play");
  await see("Your turn");
}

export async function paste(text: string) {
  await page.getByLabel("Paste or drop").fill(text);
  await press("Import");
}

export async function exported(name: string) {
  const download = page.waitForEvent("download");
  await press(name);
  return readFileSync(await (await download).path(), "utf8").replace(/\s+/g, " ");
}

/** Holds back the requests that fit `pattern`, until the function that it gives is called. */
export async function hold(pattern: string) {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(pattern, (route) => held.then(() => route.continue()).catch(() => {}));
  return release;
}

/** Lets the page's timers run on by `ms`, after `page.clock.install()`. */
export const pass = (ms: number) => page.clock.runFor(ms);
