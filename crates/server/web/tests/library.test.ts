// Importing, searching and exploring.

import assert from "node:assert/strict";
import { test } from "node:test";
import { plies, position } from "./harness";
import { count, follow, page, press, see, server, texts } from "./session";

test("positions and files can be dropped, and what cannot be read is explained", async () => {
  await see("New game");
  const drop = (text: string) =>
    page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "games.pgn"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, text);
  await drop("00000/00000/00230/00000/00000 c3,a1 e5,e1 1");
  await position(page, "00230");
  await page.keyboard.press("l");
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

test("each of several files is counted, or refused with its cause", async () => {
  await follow("Library");
  const files = Object.entries({
    "one.pgn": "1. a3 * 1. a4 *",
    "bad.pgn": "\n1. e4 e4 *",
    "two.pgn": "1. a3 * 1. b3 * 1. b5 *",
  }).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) }));
  await page.locator("input[type=file]").setInputFiles(files);
  await count(".toast li", 3);
  const [one, bad, two] = await texts(".toast li");
  assert.match(one ?? "", /^one.pgn: Games read: 2\./);
  assert.match(bad ?? "", /^bad.pgn: .*line 2: 'e4' is not a legal move/);
  assert.match(two ?? "", /Games read: 2\. Already in the library: 1\. Unreadable: 1\.\s+game 3/);
});

test("games are found by words and filters, and Back returns to the search and its page", async () => {
  const game = (white: string, black: string, date: string, movetext: string) =>
    `[White "${white}"] [Black "${black}"] [Date "${date}"]\n\n${movetext}\n\n`;
  const many = Array.from({ length: 55 }, (_, round) =>
    game("Carlsen, Magnus", `N${round}`, "2019.05.31", "1. c4 1-0"),
  );
  await server.ask(
    "POST /api/import",
    game("Leitão, Rafael", "Carlsen, Magnus", "2004.??.??", "1. e4 c5 1/2-1/2") + many.join(""),
  );
  await follow("Library");
  const search = page.getByLabel("Search");
  await search.fill("Magnus Carlsen");
  await see("56 games");
  await see("May 31, 2019");
  await press("Next page");
  await follow(/Leitão/);
  await plies(page, 2);
  await page.goBack();
  await see("51–56 / 56");
  assert.equal(await search.inputValue(), "Magnus Carlsen");

  for (const [label, value] of Object.entries({
    Colour: "second",
    Result: "1/2-1/2",
    Until: "2010-01-01",
    Opening: "b2",
  })) {
    const field = page.getByLabel(label);
    const set = (it: string) =>
      ["Colour", "Result"].includes(label) ? field.selectOption(it) : field.fill(it);
    await set(value);
    await count(".row", 1);
    await set("");
    await count(".row", 50);
  }
  await search.fill("rafael leitao");
  await count(".row", 1);
  await page.getByLabel(/^Game/).selectOption("towers");
  await see("No game fits that search.");
});

test("the explorer gives the moves played here with their scores, and leads to their games", async () => {
  const games = [
    '[White "Ana"] 1. h3 a6 2. g3 1-0',
    "1. h3 a6 2. g3 b6 0-1",
    "1. g3 a6 2. h3 b6 0-1",
    "1. h3 a5 1/2-1/2",
  ];
  await server.ask("POST /api/import", games.join("\n\n"));
  await follow("Analyse");
  const explorer = page.locator(".explorer");
  const line = (text: RegExp) => explorer.getByRole("row", { name: text }).waitFor();
  await line(/^h3 3 50%/);
  await explorer.getByRole("button", { name: "h3" }).click();
  await line(/^a5 1 50%/);
  await page.getByLabel("Player").fill("ana");
  await line(/^a6 1 0%/);
  await page.getByLabel("Player").fill("");
  await line(/^a6 2 50%/);
  await explorer.getByRole("button", { name: "a6" }).click();
  await line(/^g3 2 50%/);
  await explorer.getByRole("button", { name: "g3" }).click();
  await line(/^b6 2 100%/);
  await follow("See the games");
  await count(".library .row", 3);
});
