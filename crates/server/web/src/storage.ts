// What the browser remembers. It may refuse to, and the pages work all the same.

/** The number in it is the version of everything stored. */
const PREFIX = "torre.1.";

function attempt<T>(use: (storage: Storage) => T) {
  try {
    return use(localStorage);
  } catch (error) {
    console.warn(error);
    return undefined;
  }
}

export const recall = <T>(key: string): T | undefined =>
  attempt((storage) => JSON.parse(storage.getItem(PREFIX + key) ?? "null")) ?? undefined;

/** The values of the keys that start with `start`. */
export const recallAll = <T>(start: string): T[] =>
  (attempt(Object.keys) ?? [])
    .filter((key) => key.startsWith(PREFIX + start))
    .flatMap((key) => recall<T>(key.slice(PREFIX.length)) ?? []);

/** Says whether the browser took it. */
export const remember = (key: string, value: unknown) =>
  attempt((storage) => {
    storage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  }) ?? false;

export const forget = (key: string) => attempt((storage) => storage.removeItem(PREFIX + key));
