// The rated opponent, and the person's own rating.

import assert from "node:assert/strict";
import { test } from "node:test";
import { plies, type } from "./harness";
import { follow, open, page, press, see, start } from "./session";

const slider = () => page.getByLabel("Opponent's rating");

test("chess is played by rating, and a loss lowers the next opponent's", async () => {
  await see("Finish a game");
  await slider().fill("1200");
  await start();
  await see("Torre 1200");
  await type(page, "a3");
  await plies(page, 2);
  await type(page, "h3");
  await plies(page, 4);
  await press("Resign");
  await press("Yes, resign");
  await see("Resignation");

  await open("library");
  await see(/Your rating: about 1\d\d\d ± \d+, from 1 game\./);
  await follow("Play a 1100");
  assert.equal(await slider().inputValue(), "1100");
});

test("other games and rules have levels", async () => {
  await page.getByLabel("Rules").selectOption("Simple");
  await page.getByLabel("Level").waitFor();
  assert.equal(await slider().count(), 0);
});
