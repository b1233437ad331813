// Every change that the writer makes goes through here, so that it can be undone.

import { byId } from "./elements.js";
import { lines, setWork } from "./lines.js";
import { on } from "./state.js";

const TYPING_PAUSE_MS = 1000;
const MAX_STEPS = 1000;
const stacks = { undo: [], redo: [] };

/** Keystrokes in one line with no pause between them are one step. */
export function change(number, work, { typed = false } = {}) {
  const last = stacks.undo.at(-1);
  const now = performance.now();
  const continues = typed && last?.number === number && now - last.typedAt < TYPING_PAUSE_MS;
  if (continues) last.typedAt = now;
  else stacks.undo.push({ number, work: lines.get(number).work, typedAt: typed ? now : -Infinity });
  if (stacks.undo.length > MAX_STEPS) stacks.undo.shift();
  stacks.redo = [];
  setWork(number, work);
  showButtons();
}

/** Take one step, "undo" or "redo". Return the line's number and the work that it had. */
export function travel(direction) {
  const step = stacks[direction].pop();
  if (!step) return null;
  const left = { number: step.number, work: lines.get(step.number).work, typedAt: -Infinity };
  stacks[direction === "undo" ? "redo" : "undo"].push(left);
  setWork(step.number, step.work);
  showButtons();
  return left;
}

function showButtons() {
  for (const direction in stacks) byId(direction).disabled = !stacks[direction].length;
}

// Undoing a step from before another tab's change would wipe that change out.
on("replaced", (number) => {
  for (const direction in stacks) stacks[direction] = stacks[direction].filter((step) => step.number !== number);
  showButtons();
});
