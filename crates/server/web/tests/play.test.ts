// Playing chess against the engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import { click, drag, plies, position, type } from "./harness";
import {
  button,
  count,
  exported,
  follow,
  hold,
  open,
  page,
  press,
  see,
  server,
  start,
  texts,
} from "./session";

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
  const release = await hold("**/reply");
  await click(page, "h2", "h3");
  await see("Thinking");
  await click(page, "e1", "g1");
  await page.locator("square.current-premove").first().waitFor();
  release();
  await position(page, "/5RK1 ");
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

test("a takeback cancels a premove", async () => {
  await start();
  const release = await hold("**/reply");
  await click(page, "e2", "e4");
  await see("Thinking");
  await click(page, "g1", "f3");
  await page.locator("square.current-premove").first().waitFor();
  await press("Take back");
  await see("Your turn");
  release();
  await type(page, "a3");
  await plies(page, 2);
  assert.equal((await texts(".moves > .move"))[0], "a3");
});

test("a reload does not rewind the engine's clock", async () => {
  // White's first move is forced, so the clock is running at once.
  const setup = { position: "k7/pp6/8/8/8/8/PP1PPPPP/q1K4R w" };
  const opponent = { player: "MonteCarlo", playouts: 10_000_000 };
  const terms = { setup, side: "second", opponent, clock: { initial_ms: 3_600_000 } };
  const { id } = await server.ask("POST /api/games", terms);
  await open(`play/${id}`);
  await see("Your turn");
  await type(page, "a6");
  const clock = page.locator(".far .clock");
  await clock.getByText("59:58").waitFor();
  await page.reload();
  assert.ok((await clock.innerText()) <= "59:58");
  await press("Resign");
  await press("Yes, resign");
  await see("Resignation");
});

test("a flag falls while no page is open, and the game says how it ended", async () => {
  const terms = {
    side: "first",
    opponent: { player: "Basic", level: 0 },
    clock: { initial_ms: 300 },
  };
  const { id } = await server.ask("POST /api/games", terms);
  await server.ask(`POST /api/games/${id}/actions`, { action: "move", revision: 0, text: "e4" });
  await server.ask(`POST /api/games/${id}/reply`, { revision: 1 });
  await server.kill();
  await server.start();
  const isFirst = async () => (await server.ask("GET /api/games?result=lost")).games[0]?.id === id;
  while (!(await isFirst())) await page.waitForTimeout(50);
  await open(`analyse/${id}`);
  assert.match(await exported("Export PGN"), /\[Termination "time forfeit"\]/);
});

test("no button changes under the pointer, and a double click starts one rematch", async () => {
  await start();
  const release = await hold("**/reply");
  await type(page, "e4");
  await see("Thinking");
  await button("Resign").click();
  release();
  await plies(page, 2);
  const { x = 0, y = 0, width = 0, height = 0 } = (await button("Yes, resign").boundingBox()) ?? {};
  const point = [x + width / 2, y + height / 2] as const;
  await page.mouse.click(...point);
  await see("Resignation");
  assert.ok(
    await page.evaluate(([x, y]) => !document.elementFromPoint(x, y)?.closest("button, a"), point),
  );

  const { total } = await server.ask("GET /api/games");
  const answer = await hold("**/api/games");
  await button("Rematch").dblclick();
  answer();
  await plies(page, 1);
  assert.equal((await server.ask("GET /api/games")).total, total + 1);
});

test("a move can be typed anywhere on the page, and never flips the board", async () => {
  await start();
  await page.keyboard.type("f3\n");
  await plies(page, 2);
  await count(".orientation-white", 1);

  await follow("Analyse");
  await see("In your library");
  await page.keyboard.type("f4\n");
  await plies(page, 1);
  await page.keyboard.press("Escape");
  await page.keyboard.type("Nf6\n");
  await plies(page, 2);
  assert.equal(await page.locator(".orientation-white").count(), 1);
  await page.keyboard.press("Escape");
  await page.keyboard.press("f");
  await count(".orientation-black", 1);
});

test("a game to go on with is found behind any number of others", async () => {
  const { id } = await server.ask("POST /api/games", { side: "first" });
  const games = Array.from({ length: 60 }, (_, round) => `[Round "${round}"]\n\n1. e4 *`);
  await server.ask("POST /api/import", games.join("\n\n"));
  await page.reload();
  await page.locator(`a.row[href="#/play/${id}"]`).waitFor();
});
