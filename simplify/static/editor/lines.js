// The lines that have been fetched, a page at a time, with the writer's changes on top.

import { call, DRAFT } from "./api.js";
import { saveSoon, settle } from "./autosave.js";
import { draft, emit, on } from "./state.js";
import { unsaved } from "./unsaved.js";

export const PAGE_LINES = 25;
export const lines = new Map();
const fetched = new Set();

export const pageStart = (number) => number - ((number - 1) % PAGE_LINES);
export const pageEnd = (number) => Math.min(pageStart(number) + PAGE_LINES - 1, draft.line_count);
export const hasPage = (first) => fetched.has(first);

export async function fetchPage(first) {
  const { results } = await call("GET", `${DRAFT}lines/?first=${first}&page_size=${PAGE_LINES}`);
  results.forEach(takeStored);
  fetched.add(first);
}

export function setWork(number, work) {
  saveSoon(Object.assign(lines.get(number), { work }));
  emit("line", number);
}

export function settleConflict(number, keepMine) {
  const { theirs } = unsaved.get(number);
  settle(number, keepMine);
  if (!keepMine) replace(theirs);
  emit("line", number);
}

function takeStored(stored) {
  const known = lines.get(stored.number);
  const change = unsaved.get(stored.number);
  if (change) lines.set(stored.number, Object.assign(known ?? stored, { work: change.work }));
  else if (!known) lines.set(stored.number, stored);
  else if (stored.revision > known.revision) replace(stored);
  else if (stored.proposal && !known.proposal) {
    known.proposal = stored.proposal;
    emit("line", stored.number);
  }
}

function replace(stored) {
  Object.assign(lines.get(stored.number), stored);
  emit("replaced", stored.number);
  emit("line", stored.number);
}

on("saved", (stored) => {
  // A recovered change can be saved before its page arrives, and that page may be older.
  if (lines.has(stored.number)) lines.get(stored.number).revision = stored.revision;
  else takeStored(stored);
});
