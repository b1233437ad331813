// A line's work: the `parts` of its rewrite, the `splits` that made them, and the suggestions
// `used`. Null means untouched. Each function returns new work, so that undo can keep the old.

import { carryEdits } from "./carry.js";

const MAX_USES = 200;
const MAX_NOTED_CHARACTERS = 200;

export const plain = (text) => ({ parts: [text], splits: [], used: [] });
export const workOf = (line) => line.work ?? plain(line.original);
export const textOf = (line) => joined(workOf(line).parts);

/** An item of a list has a line to itself, as the server has it. */
export function joined(parts) {
  const gap = (i) => ([parts[i - 1], parts[i]].some((part) => part.startsWith("- ")) ? "\n" : " ");
  return parts.map((part, i) => (i ? gap(i) : "") + part).join("");
}

/** Work that has come back to the original is no work. */
export function unlessOriginal(work, line) {
  return work.parts.length === 1 && work.parts[0] === line.original ? null : work;
}

export const withPart = (work, index, text) => ({ ...work, parts: work.parts.with(index, text) });

export function withUse(work, kind, before = "", after = "") {
  const use = { kind, before: [...before].slice(0, MAX_NOTED_CHARACTERS).join(""), after };
  return { ...work, used: [...work.used, use].slice(-MAX_USES) };
}

export const withoutUse = (work, use) => ({ ...work, used: work.used.filter((other) => other !== use) });

export function withSplit(work, index, { construction, sentences }) {
  const split = {
    start: index,
    end: index + sentences.length,
    construction,
    before: work.parts[index],
    after: sentences.join(" "),
  };
  const replaced = withParts(work, index, index + 1, sentences);
  return { ...replaced, splits: [...replaced.splits, split] };
}

/** Return the split that made the joint before a part. Later splits lie inside earlier ones. */
export const splitBefore = (work, index) => work.splits.findLast(({ start, end }) => start < index && index < end);

/** Undo a split and those inside it. `lost` counts the later edits that found no place. */
export function merged(work, split) {
  const place = work.splits.indexOf(split);
  let lost = 0;
  for (let i = work.splits.length - 1; i >= place; i--) {
    const { start, end, before, after } = work.splits[i];
    if (start < work.splits[place].start || end > work.splits[place].end) continue;
    const carried = carryEdits(after, work.parts.slice(start, end).join(" "), before);
    lost += carried.lost;
    work = withParts({ ...work, splits: work.splits.toSpliced(i, 1) }, start, end, [carried.text]);
  }
  return { work, lost };
}

function withParts(work, start, end, parts) {
  const move = (edge) => (edge >= end ? edge + parts.length - (end - start) : edge);
  return {
    ...work,
    parts: work.parts.toSpliced(start, end - start, ...parts),
    splits: work.splits.map((split) => ({ ...split, start: move(split.start), end: move(split.end) })),
  };
}
