// The language and the theme.

import english, { type Messages } from "./languages/en";
import { recall, remember } from "./storage";

const files = import.meta.glob<Messages>("./languages/*.ts", { eager: true, import: "default" });
const languages = new Map(
  Object.entries(files).map(([file, messages]) => [file.replace(/^.*\/|\.ts$/g, ""), messages]),
);

interface Preferences {
  lang: string;
  theme: "light" | "dark";
}

const browsersLanguage = navigator.languages
  .flatMap((tag) => [tag, tag.replace(/-.*/, "")])
  .find((code) => languages.has(code));

export const preferences: Preferences = {
  lang: recall("lang") ?? browsersLanguage ?? "en",
  theme: recall("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"),
};

/** The words of the chosen language. It can change, so read them while rendering. */
export let t = english;

/** The language that the header's button switches to. */
export function nextLanguage() {
  const all = [...languages].map(([code, { name }]) => ({ code, name }));
  const place = all.findIndex(({ name }) => name === t.name);
  return all[(place + 1) % all.length] ?? { code: "en", name: english.name };
}

export function applyPreferences() {
  t = languages.get(preferences.lang) ?? english;
  document.documentElement.lang = t.locale;
  document.documentElement.dataset.theme = preferences.theme;
}

export function prefer<Key extends keyof Preferences>(key: Key, value: Preferences[Key]) {
  preferences[key] = value;
  remember(key, value);
  applyPreferences();
}
