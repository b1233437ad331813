// Positions in text. The API counts code points, and JavaScript counts UTF-16 units.

const WORD = /[\p{L}\p{N}]+(?:['’]\p{L}+)*/gu;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

export const toCodePoints = (text, position) => [...text.slice(0, position)].length;

export function fromApi(text, span) {
  if (!/[\ud800-\udbff]/.test(text)) return span;
  const toUnits = (position) => [...text].slice(0, position).join("").length;
  return { ...span, start: toUnits(span.start), end: toUnits(span.end) };
}

export const spliced = (text, { start, end, replacement }) => text.slice(0, start) + replacement + text.slice(end);

export const spanAt = (spans, position) => spans.find(({ start, end }) => start <= position && position <= end);

export function wordSpans(text) {
  return [...text.matchAll(WORD)].map(({ 0: word, index }) => ({ start: index, end: index + word.length }));
}

/** Return where a phrase stands as whole words. */
export function occurrences(text, phrase) {
  const found = [];
  for (let start = phrase ? text.indexOf(phrase) : -1; start >= 0; start = text.indexOf(phrase, start + 1)) {
    const end = start + phrase.length;
    if (!WORD_CHARACTER.test(text.charAt(start - 1) + text.charAt(end))) found.push({ start, end });
  }
  return found;
}

/** Put spans in order. Of two that overlap, the one that starts first stays. */
export function apart(spans) {
  const kept = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    if (span.start >= (kept.at(-1)?.end ?? 0)) kept.push(span);
  }
  return kept;
}

/** Return what differs: `before` from `start` to `end` became `after` from `start` to `newEnd`. */
export function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  let tail = 0;
  while (start < shorter && before[start] === after[start]) start++;
  while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { start, end: before.length - tail, newEnd: after.length - tail };
}

/** Move spans along with an edit, and drop those that it falls in. */
export function moved(spans, before, after) {
  const { start, end, newEnd } = difference(before, after);
  const shift = newEnd - end;
  return spans.flatMap((span) => {
    if (span.end <= start) return [span];
    return span.start >= end ? [{ ...span, start: span.start + shift, end: span.end + shift }] : [];
  });
}
