// The report on a player, and practice.

import assert from "node:assert/strict";
import { test } from "node:test";
import { count, follow, open, page, paste, press, see } from "./session";

async function play(move: string) {
  await page.getByLabel("Type a move").fill(move);
  await page.keyboard.press("Enter");
}

test("a player's games are reviewed once, reported on and practised", async () => {
  const opponent = "<img src=x>";
  const game = (moves: string) => `[White "Zoé"]\n[Black "${opponent}"]\n\n${moves}\n\n`;
  await open("library");
  await paste(game("1. e4 e5 2. Nf3 Qh4 3. a3 1/2-1/2") + game("1. d4 d5 1-0"));
  await count(".rows .row", 2);
  await follow("Report");
  await page.getByLabel("Player").fill("zoe");
  await press("Review 2 games");
  await see("Won positions thrown away: 1 of 1");
  await see(opponent);
  assert.equal(await page.locator("img").count(), 0);

  await follow(/Hanging piece/);
  await see("Blunder: misses Nxh4");
  await see("C40 King's Knight Opening");
  await page.goBack();

  await follow("Practice");
  await see("White to play");
  await play("h3");
  await see("Not h3. It is met by Q");
  assert.equal(await page.getByText("Nxh4").count(), 0);
  await press("Show the answer");
  await see("The game had a3");
  await press("Next puzzle");
  await page.locator(".pill", { hasText: "Again" }).waitFor();
  await play("Nxh4");
  await see("Nxh4 is right.");
  await press("Next puzzle");
  await see("That is all for now. Learnt: 0. To come back another day: 1.");
});
