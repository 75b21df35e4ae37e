// The language and the theme.

import { recall, remember } from "./storage";

interface Preferences {
  lang: "en" | "pt";
  theme: "light" | "dark";
}

export const preferences: Preferences = {
  lang: recall("lang") ?? (navigator.language.startsWith("pt") ? "pt" : "en"),
  theme: recall("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"),
};

/** Each message stands beside its translation, so neither language can lack one. */
export const t = <T>(english: T, portuguese: T): T =>
  preferences.lang === "pt" ? portuguese : english;

export const locale = () => t("en", "pt-BR");

export function applyPreferences() {
  document.documentElement.lang = locale();
  document.documentElement.dataset.theme = preferences.theme;
}

export function prefer<Key extends keyof Preferences>(key: Key, value: Preferences[Key]) {
  preferences[key] = value;
  remember(key, value);
  applyPreferences();
}
