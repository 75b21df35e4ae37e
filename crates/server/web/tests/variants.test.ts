// Essence chess, Towers and the Monte Carlo players.

import assert from "node:assert/strict";
import { test } from "node:test";
import { click, drag, plies, position, type } from "./harness";
import { count, follow, gone, hold, open, page, paste, press, see, start } from "./session";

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
  await see("In pawns, for the engine's side.");
  await see("Candidates at move 1");
  await hold("**/reply");
  await type(page, "Ke2");
  await plies(page, 3);
  await gone(".candidates");
  await press("Back");
  await see("Candidates at move 1");
});

test("each side's diagrams point the way that its pieces go on the board", async () => {
  await open("analyse?armies=RCCC/RCCC");
  /** Whether a side's pawn goes up in its diagram. */
  const goesUp = (side: string) =>
    page.locator(`.guide .${side} .diagram`).evaluate((diagram) => {
      const rows = [...diagram.children].flatMap((it, at) =>
        it.querySelector(".reach") ? Math.floor(at / 7) - 3 : [],
      );
      return rows.reduce((sum, row) => sum + row) < 0;
    });
  assert.deepEqual([await goesUp("first"), await goesUp("second")], [true, false]);
  await press("Flip the board");
  await count(".orientation-black", 1);
  assert.deepEqual([await goesUp("first"), await goesUp("second")], [false, true]);
});

test("an essence position keeps its armies, however it is opened", async () => {
  const field = page.getByLabel("Position", { exact: true });
  await page.getByLabel("Essences").check();
  await follow("Open the analysis board");
  const text = await field.inputValue();
  assert.match(text, /armies CRRR\/CBBB;$/);
  await paste("4k3/8/8/8/8/8/8/R3K3 w - - 0 1");
  await position(page, "R3K3");
  assert.match(await field.inputValue(), /armies CRRR\/CBBB;$/);

  await follow("Library");
  await count(".filters", 1);
  await paste(text);
  await see("How the pieces move");
  assert.equal(await field.inputValue(), text);
});

test("Towers is placed, moved, built and won", async () => {
  await page.getByLabel("Towers").check();
  await page.getByLabel("Opponent").selectOption("Minimax2");
  await start();
  await click(page, "c3");
  await plies(page, 2);
  assert.equal(await page.locator("[data-target]").count(), 23);
  await see("You · Team 1");
  await see("Team 1: Claro, Rey");
  assert.deepEqual(
    [await page.locator(".first .own").count(), await page.locator(".own").count()],
    [1, 1],
  );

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
