// A designer's own pieces.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { click, plies } from "./harness";
import { button, count, exported, follow, open, page, press, see, server, start } from "./session";

const pieces = (knight: string) =>
  `[[essence]]\nname = "Dunes"\nknight = "${knight}"\nqueen = "RN"\n`;
const edit = (text: string) => page.getByLabel("Piece file").fill(text);
const KNIGHT = '[aria-label="Knight · Dunes"]';

async function choose(label: string, name: string) {
  const chooser = page.waitForEvent("filechooser");
  await press(label);
  await (await chooser).setFiles(join(server.folder, name));
}

test("diagrams follow the text, and a game keeps the pieces that it started with", async () => {
  await page.getByLabel("Essences").check();
  await edit(pieces("C"));
  await count(`${KNIGHT} .reach`, 8);
  await edit(pieces("Cz"));
  await see("line 3");
  assert.ok(await button("Play").isDisabled());
  await edit(pieces("CnD"));
  await see("if not blocked");
  await page.getByLabel("White's army").selectOption("Dunes");
  await start();
  await click(page, "b1", "c4");
  await plies(page, 2);
  const game = new URL(page.url()).hash.slice("#/play/".length);

  await open("play");
  await edit("");
  await count(KNIGHT, 0);
  await open(`analyse/${game}`);
  await count(`.guide ${KNIGHT} .reach`, 12);
  assert.match(await exported("Export PGN"), /\[Pieces ".*CnD.* 1\. Nc4/);
  await follow("Play from here");
  await start();
  await count(`.guide ${KNIGHT} .reach`, 12);
});

test("a file is loaded in any encoding, and a network serves only its own armies", async () => {
  writeFileSync(join(server.folder, "own.toml"), `\ufeff${pieces("WC")}`, "utf16le");
  const armies = "--pieces own.toml --armies Dunes/Classic";
  await server.run(
    `train generate ${armies} --teacher basic,Hash=1 --depth 1 --games 12 --out games`,
  );
  await server.run("train fit games --hidden 32 --epochs 1 --validation 0.4 --out own.nnue");
  await page.getByLabel("Essences").check();
  await edit(pieces("A"));
  await choose("Load a file", "own.toml");
  await count(`${KNIGHT} .reach`, 12);
  await page.getByLabel("White's army").selectOption("Classic");
  await page.getByLabel("Black's army").selectOption("Dunes");
  await see("These armies have no network");
  await choose("Add a network", "games");
  await page.getByRole("alert").waitFor();

  const setup = { game: "chess", armies: "Classic/Dunes", pieces: pieces("WC") };
  const thoughts = async () => {
    const stream: string = await server.ask("POST /api/analysis", { setup, movetime_ms: 1 });
    return /"score":\{[^}]*\}/.exec(stream)?.[0];
  };
  const byBasic = await thoughts();
  await choose("Add a network", "own.nnue");
  await see("Ensemble has a network");
  assert.notEqual(await thoughts(), byBasic);
  await press("Bring back the last text");
  await see("made for other armies");
});
