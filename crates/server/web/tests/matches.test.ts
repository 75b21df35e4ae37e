// The pages of matches, which must say what the command line says.

import assert from "node:assert/strict";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { plies } from "./harness";
import { count, follow, gone, open, page, pass, press, see, server, texts } from "./session";

/** Plays two games of Towers with a bot that always answers so. */
async function matchOfBot(folder: string, status: number, reply: string, more = "") {
  const bot = createServer((_, response) => response.writeHead(status).end(reply));
  await once(bot.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${(bot.address() as AddressInfo).port}/move${more}`;
  await server
    .run(`match ${address} minimax2 --game towers --games 2 --random-plies 2 --out runs/${folder}`)
    .finally(() => bot.close());
}

const sweep = (folder: string, games: number) =>
  server.run(`match basic,depth=3 random --games ${games} --out runs/${folder}`);

test("a folder that is not there yet fills, grows, goes and comes back", async () => {
  await page.clock.install();
  await follow("Matches");
  await see("There is no match here yet");
  const { stdout } = await sweep("sweep", 4);
  await pass(3000);
  await follow(/sweep/);
  const bound = /Elo (> \+\d+)/.exec(stdout)?.[1] ?? "no bound";
  assert.equal(await page.locator(".standings td").first().innerText(), bound);
  await see("the Elo has only a bound");
  await see("Finished");

  await sweep("sweep", 6);
  await pass(3000);
  await see("6 of 6 games");
  rmSync(join(server.folder, "runs"), { recursive: true });
  await pass(3000);
  await see("There is no match");
  await gone(".standings");
  await sweep("sweep", 2);
  await pass(3000);
  await see("2 of 2 games");

  rmSync(join(server.folder, "runs/sweep/games.jsonl"));
  await pass(3000);
  await see("No game has ended.");
  assert.doesNotMatch(await page.locator("main").innerText(), /50|±/);
});

test("a test shows its bounds and progress, and a tournament its cross table and limits", async () => {
  const sprt = await server.run(
    "match basic,depth=2 basic,depth=1 --games 12 --sprt 0,10 --out runs/test",
  );
  await open("matches/test");
  await see("SPRT [0; 10]");
  const [llr, elo] = [/LLR (\S+)/.exec(sprt.stdout)?.[1], /, Elo (.*) \(/.exec(sprt.stdout)?.[1]];
  assert.match(
    await page.locator(".sprt").innerText(),
    new RegExp(`-2.94.*2.94.*LLR ${llr} `, "s"),
  );
  await page
    .locator(".standings")
    .getByText(elo ?? "no Elo")
    .waitFor();

  const all = await server.run(
    "match basic,depth=2 basic,nodes=50 random --games 2 --out runs/all",
  );
  await open("matches/all");
  await see("50 nodes a move");
  const printed = all.stdout
    .split("Against")[1]
    ?.split("Playing as")[0]
    ?.match(/\+\d+ =\d+ -\d+/g);
  assert.deepEqual(
    (await texts(".cross td")).filter((cell) => cell !== "–"),
    printed,
  );
});

test("games are replayed one after another, within a filter that Back keeps", async () => {
  await sweep("games", 4);
  await open("matches/games");
  await page.getByRole("combobox").selectOption("1");
  await follow(/^1 basic/);
  await see("a score favours White");
  await press("Next");
  await press("Next");
  await page.locator(".seat", { hasText: /depth 3.* m?s/ }).waitFor();
  await follow("Next game");
  await see("game 2");
  await follow("Previous game");
  await see("game 1");

  // What is done on the analysis board stays there.
  const length = await page.locator(".moves > .move").count();
  await follow("Analyse this game");
  await press("Delete from here");
  await see("moves were deleted");
  await page.goBack();
  await follow("Analyse this game");
  await see("In your library");
  await plies(page, length);
  await page.evaluate(() => history.go(-4));
  await count(".standings", 1);
  assert.equal(await page.getByRole("combobox").inputValue(), "1");
});

test("a forfeit shows the request, the reply, the time taken and the rule broken", async () => {
  await matchOfBot("illegal", 200, '{"row": 9, "col": 0}');
  await open("matches/illegal");
  await page.getByRole("combobox").selectOption("forfeits");
  await follow(/^1 .*Illegal move · move 2/);
  await see("Row 9, col 0 is not on the board.");
  assert.match(await page.locator(".forfeit").innerText(), /Move\s+2\s+Time taken\s+[\d.]+ m?s/);
  const [request, reply] = await texts(".forfeit pre");
  assert.match(request ?? "", /"board"/);
  assert.equal(reply, '{"row": 9, "col": 0}');

  await matchOfBot("failing", 500, "", `/${"long".repeat(40)}`);
  await open("matches/failing");
  await count(".standings", 1);
  for (const width of [360, 1280]) {
    await page.setViewportSize({ width, height: 720 });
    const cells = await page.locator(".standings td, .cross td").all();
    for (const cell of cells) {
      const { x = Infinity, width: own = 0 } = (await cell.boundingBox()) ?? {};
      assert.ok(x + own <= width);
    }
  }
  await follow(/HTTP error/);
  await see("It was empty.");
  assert.match(await page.locator(".forfeit").innerText(), /HTTP status\s+500/);
});
