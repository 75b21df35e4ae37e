// The analysis board, and that no work on it is lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { plies, position, type } from "./harness";
import { exported, follow, gone, open, page, paste, press, see, server, texts } from "./session";

let rounds = 0;

/** Stores a game and opens it at its end. Gives its address in the API. */
async function openStored(movetext: string) {
  const tags = `[Round "${++rounds}"] [Termination "time forfeit"]`;
  const { games } = await server.ask("POST /api/import", `${tags}\n\n${movetext}`);
  await open(`analyse/${games[0]}`);
  await press("End");
  return `/api/games/${games[0]}`;
}

/** The game as the library has it, once the page says that it is saved. */
async function stored(path: string): Promise<string> {
  await see("Saved in the library");
  const { study } = await server.ask(`GET ${path}`);
  return (await server.ask("POST /api/export", study)).replace(/\s+/g, " ").trim();
}

async function play(move: string, on = page) {
  await type(on, move);
  await on.locator(".moves [aria-current]", { hasText: move }).waitFor();
}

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
  await page.keyboard.press("l");
  await page.locator(".engine output", { hasText: "#1" }).waitFor();
  await page.locator(".cg-shapes line").first().waitFor({ state: "attached" });
  await page.keyboard.press("l");

  await page.keyboard.press("ArrowLeft");
  await type(page, "g6");
  await position(page, "2n3p1");
  await type(page, "a3");
  await position(page, "/P7/");
  assert.match(await exported("Export with the review"), /Nf6 \$4.* g6 4\. a3/);
  await see("Saved in the library");
  await page.reload();
  await page.locator(".variation").getByText("a3").waitFor();
});

test("a move past the end of a game is analysis, and the game stays", async () => {
  const path = await openStored("1. e4 e5 1-0");
  await play("Nf3");
  await play("Nc6");
  await page.locator(".moves > .move").last().click();
  await play("Nf3");
  assert.match(await stored(path), /\] 1\. e4 e5 \( 1\.\.\. e5 2\. Nf3 Nc6 \) 1-0$/);
  await plies(page, 2);
});

test("a promoted line has no result and keeps its comment, and the game can come back", async () => {
  const path = await openStored("1. e4 e5 ( {Sharper} 1... c5 {Sicilian} ) 2. Nf3 {Flag} 1-0");
  const original = await stored(path);
  await page.locator(".variation").getByText("c5").click();
  await press("Make this the main line");
  await plies(page, 2);
  await see("Sharper");
  const promoted = await stored(path);
  assert.match(promoted, /\[Result "\*"\].*Sharper.*Sicilian.*Flag.*1-0.* \*$/);
  assert.doesNotMatch(promoted, /\[Termination/);

  await page.reload();
  await page.locator(".variation").getByText("Nf3").click();
  await press("Make this the main line");
  await plies(page, 3);
  assert.equal(await stored(path), original);
});

test("deleting is undone and redone", async () => {
  const path = await openStored("1. e4 e5 {Open} 2. Nf3 1-0");
  const original = await stored(path);
  await press("Back");
  await press("Delete from here");
  await see("2 moves were deleted");
  assert.match(await stored(path), /\] 1\. e4 \*$/);
  await press("Undo");
  await plies(page, 3);
  await press("Redo");
  await plies(page, 1);
  await page.keyboard.press("Control+z");
  await plies(page, 3);
  assert.equal(await stored(path), original);
});

test("a failed save is shown and tried again, even after a reload", async () => {
  const path = await openStored("1. e4 e5 *");
  await page.route(`**${path}`, (route) => route.abort());
  await play("Nf3");
  await see("Not saved yet");
  await play("Nc6");
  await page.reload();
  await see("Not saved yet");
  await page.unroute(`**${path}`);
  assert.match(await stored(path), /2\. Nf3 Nc6/);
  await gone(".notice");
});

test("two tabs that change one game keep the moves of both", async () => {
  const path = await openStored("1. e4 e5 1-0");
  const second = await page.context().newPage();
  await second.goto(page.url());
  await play("d4", second);
  await second.getByText("Saved in the library").waitFor();
  await play("Nf3");
  await see("changed in another tab too");
  await play("Nc6");
  assert.match(
    await stored(path),
    /1\. e4 \( 1\. d4 \) 1\.\.\. e5 \( 1\.\.\. e5 2\. Nf3 Nc6 \) 1-0$/,
  );

  await server.ask(`DELETE ${path}`);
  await play("Bb5");
  await see("Your copy is now a draft");
  await page.reload();
  await page.locator(".variation").getByText("Bb5").waitFor();
});

test("a new board is empty, and the old one is a draft until it is saved", async () => {
  await follow("Analyse");
  await play("h4");
  await play("h5");
  await follow("Chess");
  await plies(page, 0);
  await page.goBack();
  await plies(page, 2);
  await follow("Analyse");
  await follow("h4 h5");
  await plies(page, 2);
  await press("Save to the library");
  await see("Saved in the library");
  await play("g4");
  await plies(page, 3);
  await see("Saved in the library");
  await gone(".drafts");
});

test("every annotation glyph is shown", async () => {
  await openStored("1. e4 $1 $36 e5 $146 2. Nf3 $139 Nc6 $200 *");
  assert.deepEqual(await texts(".moves > .move"), ["e4! ↑", "e5 N", "Nf3 ⊕", "Nc6 $200"]);
});
