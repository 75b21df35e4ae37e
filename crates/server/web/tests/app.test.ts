// The pages as a person uses them.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { after, afterEach, before, beforeEach, test } from "node:test";
import type { Browser, Page } from "playwright-core";
import { contractOf } from "./contract";
import { click, drag, launchBrowser, plies, position, Server, type } from "./harness";

const server = new Server();
let browser: Browser;
let page: Page;
let faults: string[];
let breachOf: ReturnType<typeof contractOf>;

before(async () => {
  await server.start();
  breachOf = contractOf(await server.description());
  browser = await launchBrowser();
});

after(async () => {
  await server.discard();
  await browser.close();
});

beforeEach(async () => {
  const context = await browser.newContext({ locale: "en", reducedMotion: "reduce" });
  faults = [];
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
  await page.goto(server.url);
});

afterEach(async () => {
  await page.context().close();
  assert.deepEqual(faults, []);
});

const open = (route: string) => page.goto(`${server.url}#/${route}`);
const see = (text: string | RegExp) => page.getByText(text).first().waitFor();
const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
const follow = (name: string | RegExp) => page.getByRole("link", { name }).first().click();

async function start() {
  await press("Play");
  await see("Your turn");
}

async function paste(text: string) {
  await page.getByLabel("Paste or drop").fill(text);
  await press("Import");
}

async function exported(button: string) {
  const download = page.waitForEvent("download");
  await press(button);
  return readFileSync(await (await download).path(), "utf8");
}

test("an answer that differs from the description is noticed", () => {
  assert.equal(breachOf("GET", "/api/games", true, { total: 0, games: [] }), undefined);
  assert.match(breachOf("GET", "/api/games", true, { games: [] }) ?? "", /total/);
});

test("chess starts in a click and takes dragged, clicked and typed moves", async () => {
  await start();
  await drag(page, "e2", "e3");
  await plies(page, 2);
  await click(page, "g1");
  await page.locator("square.move-dest").nth(2).waitFor();
  await click(page, "f3");
  await plies(page, 4);
  await type(page, "Qh8");
  await see("The queen on d1 cannot go to h8");
  await press("Take back");
  await plies(page, 2);
  await type(page, "a3");
  await plies(page, 4);
  await press("Hint");
  await see(/^Hint: /);
  await press("Resign");
  await press("Yes, resign");
  await see("Resignation · Black wins");
});

test("a pawn promotes to the piece that is picked, and mates", async () => {
  await open("play?position=6nb/5Ppk/7p/8/2B5/8/8/K5R1 w");
  await start();
  await click(page, "f7", "f8");
  await press("Cancel");
  await click(page, "f7", "f8");
  await press("Knight");
  await see("Checkmate · White wins");
  // The board is redrawn a frame after the text.
  await page.locator("square.check").waitFor();
});

test("castling can be chosen while the engine thinks", async () => {
  await open("play?position=k7/pp6/8/8/8/8/5PPP/4K2R w K");
  await start();
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/reply", (route) => held.then(() => route.continue()));
  await click(page, "h2", "h3");
  await see("Thinking");
  await click(page, "e1", "g1");
  await page.locator("square.current-premove").first().waitFor();
  release();
  await position(page, "/5RK1 ");
});

test("essence chess is played with the armies picked, and Monte Carlo shows its means", async () => {
  await page.getByLabel("Essences").check();
  await page.getByLabel("White: Pawn · Red").check();
  await page.getByLabel("Opponent").selectOption("MonteCarlo");
  await start();
  const mark = (piece: string) =>
    page.$eval(`.board piece.${piece}`, (it) => getComputedStyle(it, "::after").backgroundImage);
  assert.match(await mark("white.pawn"), /path/);
  assert.match(await mark("black.rook"), /circle/);
  assert.equal(await mark("black.pawn"), "none");
  await click(page, "e2", "d3");
  await plies(page, 2);
  assert.match(await page.locator(".candidates tbody tr").first().innerText(), /\d\.\d\d\s+±\d/);
  assert.equal(await page.locator(".arrow-label").count(), 5);
});

test("Towers is placed, moved, built and won", async () => {
  await page.getByLabel("Towers").check();
  await page.getByLabel("Opponent").selectOption("Minimax2");
  await start();
  await click(page, "c3");
  await plies(page, 2);
  assert.equal(await page.locator("[data-target]").count(), 23);

  await open("play?game=towers&position=00000/00000/01230/00000/00000 b3,a1 e5,e1 1");
  await see("Play from here");
  await start();
  await drag(page, "b3", "c3");
  await click(page, "c2");
  await plies(page, 2);
  await press("Take back");
  await plies(page, 0);

  await open("play?game=towers&position=00000/00000/00230/00000/00000 c3,a1 e5,e1 1");
  await start();
  await click(page, "c3", "d3");
  await see("Climb to level 3 · Team 1 wins");
});

test("a game outlives a reload, a second tab and a killed server", async () => {
  await page.getByLabel("Clock").selectOption("10+5");
  await start();
  await type(page, "e3");
  await plies(page, 2);
  const second = await page.context().newPage();
  await second.goto(page.url());
  await plies(second, 2);

  await server.kill();
  await click(page, "a2", "a3");
  await see("The server does not answer");
  await server.start();
  await page.getByRole("alert").waitFor({ state: "detached" });
  await click(page, "a2", "a3");
  await plies(page, 4);
  await plies(second, 4);
  await page.reload();
  await plies(page, 4);
  assert.equal(await page.getByRole("timer").count(), 2);
});

test("a PGN is reviewed, varied and exported, and its text stays text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  await follow("Analyse");
  await paste(`[White "${markup}"]\n\n1. e4 {${markup}} e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0`);
  await plies(page, 7);
  assert.equal(await page.getByText(markup).count(), 2);
  assert.equal(await page.locator("img").count(), 0);

  await press("Review the game");
  await see("Blunder: allows mate in 1");
  const graph = page.locator(".graph .u-over");
  await graph.click({ position: { x: ((await graph.boundingBox())?.width ?? 0) - 3, y: 40 } });
  await see("Checkmate · White wins");
  await page.keyboard.press("ArrowLeft");
  await page.locator(".engine output", { hasText: "#1" }).waitFor();
  await page.locator(".cg-shapes line").first().waitFor({ state: "attached" });
  assert.match(await exported("Export with the review"), /Nf6\s\$4/);

  await page.keyboard.press("ArrowLeft");
  await type(page, "g6");
  await position(page, "2n3p1");
  await page.reload();
  await page.locator(".variation").getByText("g6").click();
  assert.match(await exported("Export PGN"), /Nf6\s+\(\s+3\.\.\. g6\s+\)/);
  await press("Make this the main line");
  await plies(page, 6);
  await press("Delete from here");
  await plies(page, 7);
});

test("positions and files can be dropped, and what cannot be read is explained", async () => {
  await see("New game");
  const drop = (text: string) =>
    page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "games.pgn"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, text);
  await drop("00000/00000/00230/00000/00000 c3,a1 e5,e1 1");
  await page.locator(".engine .line", { hasText: "c3d3" }).first().waitFor();
  await drop("8/8/8/8/8/8/8/K7 w");
  await see("That cannot be read.");
  await drop('[Event "Dropped"] 1. e4 * [Event "Dropped"] 1. e5 * [Event "Dropped"] 1. d4 *');
  await see("Games read: 2. Unreadable: 1.");
  await page.getByLabel("Search").fill("dropped");
  await page.locator(".row").nth(2).waitFor({ state: "detached" });
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Delete" }).first().click();
  await page.locator(".row").nth(1).waitFor({ state: "detached" });
  assert.equal(await page.locator(".row").count(), 1);
});

test("a match is replayed, and a forfeit shows the request and the reply", async () => {
  const bot = createServer((_, response) => response.end('{"row": 9}')).listen(0, "127.0.0.1");
  await once(bot, "listening");
  const address = `http://127.0.0.1:${(bot.address() as AddressInfo).port}/move`;
  await server
    .run(`match ${address} minimax2 --game towers --games 2 --out runs/bot`)
    .finally(() => bot.close());
  await server.run("match basic,depth=2 random --games 4 --out runs/depth");

  await follow("Matches");
  await follow(/runs\/depth/);
  await page.locator(".plot canvas").waitFor();
  assert.equal(await page.locator(".standings tbody tr").count(), 2);
  await follow(/^1 basic/);
  await press("Next");
  await press("Next");
  await page.locator(".seat", { hasText: /depth 2.* m?s/ }).waitFor();
  await page.keyboard.press("End");
  await page.locator(".moves > :last-child[aria-current]").waitFor();

  await open("matches/runs%2Fbot");
  await page.getByRole("combobox").selectOption("forfeits");
  await follow(/Illegal move/);
  await see("Request");
  const [request, reply] = await page.locator(".forfeit pre").allInnerTexts();
  assert.match(request ?? "", /"board"/);
  assert.equal(reply, '{"row": 9}');
});

test("the pages fit a phone, in Portuguese and in the dark", async () => {
  await page.setViewportSize({ width: 360, height: 640 });
  await press("Dark theme");
  await press("Português");
  await page.reload();
  await press("Jogar");
  await type(page, "Dh8");
  await see("Esse lance é ilegal");
  assert.doesNotMatch(await page.getByRole("alert").innerText(), /legal move/);
  await type(page, "Cf3");
  await plies(page, 2);
  assert.equal(await page.locator(".moves > .move").first().innerText(), "Cf3");
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.equal(await overflow(), 0);
  for (const name of ["Jogar", "Analisar", "Confrontos", "Biblioteca"]) {
    await follow(name);
    await page.locator("nav [aria-current]", { hasText: name }).waitFor();
    await page.locator("main .card").first().waitFor();
    assert.equal(await overflow(), 0, name);
  }
});
