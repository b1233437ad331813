// Changes that the server has not confirmed. The browser keeps a copy of each, under a key of
// its own for every tab and line, so that a reload or a closed tab loses nothing.

import { draft } from "./state.js";

const PREFIX = `editor ${draft.id} ${draft.added_at} `;
const SETTINGS_KEY = `settings ${PREFIX}`;
const TAB = crypto.getRandomValues(new Uint32Array(1))[0];

/** From a line's number to its `work`, the `revision` that it builds on, and what was `tried`. */
export const unsaved = new Map();
/** Those of the draft's settings that have changed, or null. */
export let unsavedSettings = null;
export let isKeptLocally = true;

export const isAllSaved = () => !unsaved.size && !unsavedSettings;

export function keepSettings(settings) {
  unsavedSettings = settings;
  withStorage(() => (settings ? localStorage.setItem(SETTINGS_KEY, JSON.stringify(settings)) : localStorage.removeItem(SETTINGS_KEY)));
}

export function keep(change) {
  const { number, revision, work, tried } = change;
  unsaved.set(number, change);
  withStorage(() => localStorage.setItem(keyOf(number), JSON.stringify({ number, revision, work, tried })));
}

export function forget(number) {
  unsaved.delete(number);
  withStorage(() => localStorage.removeItem(keyOf(number)));
}

/** Take over what earlier visits left. A second change to one line waits for the next visit. */
export function recover() {
  withStorage(() => {
    unsavedSettings = JSON.parse(localStorage.getItem(SETTINGS_KEY));
    Object.assign(draft, unsavedSettings);
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
      const change = JSON.parse(localStorage.getItem(key));
      if (unsaved.has(change.number)) continue;
      keep(change);
      if (isKeptLocally) localStorage.removeItem(key);
    }
  });
}

const keyOf = (number) => `${PREFIX}${number} ${TAB}`;

function withStorage(use) {
  try {
    use();
  } catch {
    isKeptLocally = false; // Storage is full or turned off.
  }
}
