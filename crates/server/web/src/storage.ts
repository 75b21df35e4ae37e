// What the browser remembers. It may refuse to, and the pages work all the same.

type Shelf = "localStorage" | "sessionStorage";

/** The number in it is the version of everything stored. */
const PREFIX = "torre.1.";

export function recall<T>(key: string, shelf: Shelf = "localStorage"): T | undefined {
  try {
    return JSON.parse(window[shelf].getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Stores `value`, or with null forgets the key. */
export function remember(key: string, value: unknown, shelf: Shelf = "localStorage") {
  try {
    window[shelf].setItem(PREFIX + key, JSON.stringify(value));
  } catch (error) {
    console.warn(error);
  }
}
