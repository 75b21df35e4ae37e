import { readdirSync } from "node:fs";
import { defineConfig, type Plugin, runnerImport } from "vite";

const LANGUAGES = `${import.meta.dirname}/src/languages`;

/** The names of all messages, such as `endings.time`. */
const namesIn = (messages: object): string[] =>
  Object.entries(messages).flatMap(([name, value]) =>
    typeof value === "object" ? namesIn(value).map((inner) => `${name}.${inner}`) : name,
  );

async function namesOf(file: string) {
  const { module } = await runnerImport<{ default: object }>(`${LANGUAGES}/${file}`);
  return namesIn(module.default);
}

/** The build does not check types, and so looks for missing messages itself. */
const completeLanguages: Plugin = {
  name: "complete-languages",
  async buildStart() {
    const english = await namesOf("en.ts");
    for (const file of readdirSync(LANGUAGES).filter((name) => name.endsWith(".ts"))) {
      const own = await namesOf(file);
      const missing = english.filter((name) => !own.includes(name));
      if (missing.length) this.error(`${file} lacks the messages ${missing.join(", ")}`);
    }
  },
};

export default defineConfig({
  plugins: [completeLanguages],
  build: {
    // The server embeds these files by name.
    rolldownOptions: { output: { entryFileNames: "app.js", assetFileNames: "app[extname]" } },
    modulePreload: false,
  },
  // For `npm run dev`, beside a running `torre serve`.
  server: { proxy: { "/api": { target: "http://127.0.0.1:8080" } } },
});
