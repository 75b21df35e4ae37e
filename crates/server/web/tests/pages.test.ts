// What holds for every page: phones, languages and the contract with the server.

import assert from "node:assert/strict";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "vite";
import { plies, position, type } from "./harness";
import { breachOf, count, follow, open, page, press, see, server, start, texts } from "./session";

test("an answer that differs from the description is noticed", () => {
  assert.equal(breachOf("GET", "/api/games", true, { total: 0, games: [] }), undefined);
  assert.match(breachOf("GET", "/api/games", true, { games: [] }) ?? "", /total/);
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
  await see("Não é possível jogar 'Dh8'");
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

test("on a phone that lies on its side, the whole board is in sight", async () => {
  await page.setViewportSize({ width: 667, height: 375 });
  await start();
  for (const route of [new URL(page.url()).hash.slice(2), "analyse?game=towers"]) {
    await open(route);
    await position(page, route.includes("towers") ? "00000" : "KQkq");
    const { y = 0, height = 0 } = (await page.locator(".board").boundingBox()) ?? {};
    assert.ok(height > 300 && y + height <= 375, `${route}: ${y} + ${height}`);
    assert.ok(((await page.locator(".panel").boundingBox())?.width ?? 0) > 280, route);
  }
});

test("a swipe over the board of Towers scrolls, and a tap places", async () => {
  await page.setViewportSize({ width: 360, height: 560 });
  const device = await page.context().newCDPSession(page);
  await device.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  const touch = async (...ys: number[]) => {
    for (const [step, y] of ys.entries()) {
      const type = step ? "touchMove" : "touchStart";
      await device.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: 180, y }] });
    }
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await open("analyse?game=towers");
  await count("[data-target]", 25);
  await touch(230);
  await plies(page, 1);
  await count("[data-target]", 24);
  await touch(380, 360, 330, 300, 300);
  await page.waitForFunction(() => scrollY > 0);
  await type(page, "a1");
  await plies(page, 2);
  assert.deepEqual(await texts(".moves > .move"), ["c3", "a1"]);
  await device.detach();
});

test("in Portuguese, names and the causes of errors are Portuguese", async () => {
  await press("Português");
  const { id } = await server.ask("POST /api/games", { side: "first" });
  await open(`analyse/${id}`);
  await see("Partida amistosa");
  await see("Humano");
  for (const [route, cause] of Object.entries({
    "analyse/999": "A biblioteca não tem a partida 999",
    "matches/none": "O confronto 'none' não existe",
    "analyse?armies=XXXX/CCCC": "esses exércitos são desconhecidos",
    "analyse?position=8/8/8 w": "fileiras",
    "library?from=ontem": "'ontem' não é uma data",
  })) {
    await open(route);
    await see(cause);
  }
  await page.getByLabel("Cole ou solte").fill("1. e4 * 1. e5 * 1. d4 ( *");
  await press("Importar");
  await see("partida 2, linha 1: 'e5' não é um lance legal");
  await see("partida 3, linha 1: '(' nunca se fecha");
});

test("a missing translation fails the build", async () => {
  const [web, copy] = [join(import.meta.dirname, ".."), join(server.folder, "web")];
  for (const name of ["src", "index.html", "package.json", "tsconfig.json", "vite.config.ts"]) {
    cpSync(join(web, name), join(copy, name), { recursive: true });
  }
  symlinkSync(join(web, "node_modules"), join(copy, "node_modules"), "junction");
  const file = join(copy, "src/languages/pt.ts");
  writeFileSync(file, readFileSync(file, "utf8").replace(/^ +stalemate:.*$/m, ""));
  await assert.rejects(
    build({ root: copy, logLevel: "silent" }),
    /pt.ts lacks .*endings.stalemate/,
  );
});
