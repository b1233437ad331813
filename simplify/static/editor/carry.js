// Merging brings back the sentence from before a split, with the edits made since then.

const TOKEN = /(\s*)([\p{L}\p{N}]+|\S)/gu;
const CONTEXT_TOKENS = 5;
const DISTINCTIVE_LETTERS = 4;

/** Make in `target` the edits that turned `base` into `edited`, and count those with no place. */
export function carryEdits(base, edited, target) {
  const [old, fresh, into] = [base, edited, target].map(tokens);
  const placed = [];
  let lost = 0;
  for (const { from, to, added } of edits(old, fresh)) {
    const start = placeOf(old, from, to, into);
    const end = start + to - from;
    const text = start < 0 ? "" : fitted(added, to > from && old[from], into[start]);
    // A split may repeat its subject, so one edit can have been made twice.
    const clash = placed.find((other) => other.start === start || (other.start < end && start < other.end));
    if (start < 0 || (clash && clash.text !== text)) lost++;
    else if (!clash) placed.push({ start, end, text });
  }
  const pieces = into.map(written);
  for (const { start, end, text } of placed.sort((a, b) => b.start - a.start)) pieces.splice(start, end - start, text);
  return { text: pieces.join("").trim(), lost };
}

const tokens = (text) => [...` ${text}`.matchAll(TOKEN)].map(([, space, word]) => ({ space, word }));
const written = ({ space, word }) => space + word;
const alike = (a, b) => Boolean(a && b) && a.word.toLowerCase() === b.word.toLowerCase();

/** Yield the stretches that lie outside a longest common subsequence. */
function* edits(old, fresh) {
  const common = Array.from({ length: old.length + 1 }, () => new Uint16Array(fresh.length + 1));
  const same = (i, j) => i < old.length && old[i].word === fresh[j]?.word;
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = fresh.length - 1; j >= 0; j--) {
      common[i][j] = same(i, j) ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  for (let i = 0, j = 0; i < old.length || j < fresh.length; i++, j++) {
    const [from, first] = [i, j];
    while ((i < old.length || j < fresh.length) && !same(i, j)) {
      if (j === fresh.length || (i < old.length && common[i + 1][j] >= common[i][j + 1])) i++;
      else j++;
    }
    if (i > from || j > first) yield { from, to: i, added: fresh.slice(first, j) };
  }
}

/** Return the one place that has the same words in the likest surroundings, or else -1. */
function placeOf(old, from, to, into) {
  const removed = old.slice(from, to);
  const shared = (i, j, step) => {
    let count = 0;
    while (count < CONTEXT_TOKENS && alike(old[i + count * step], into[j + count * step])) count++;
    return count;
  };
  let best = removed.some(({ word }) => word.length >= DISTINCTIVE_LETTERS) ? -1 : 0;
  let place = -1;
  for (let start = 0; start + removed.length <= into.length; start++) {
    if (!removed.every((token, i) => alike(token, into[start + i]))) continue;
    const score = shared(from - 1, start - 1, -1) + shared(to, start + removed.length, 1);
    if (score >= best) place = score > best ? start : -1;
    best = Math.max(best, score);
  }
  return place;
}

/** A word that began a sentence may be back in the middle of one, or the other way round. */
function fitted(added, removed, there) {
  const text = added.map(written).join("");
  if (!text || !removed || removed.word === there.word) return text;
  const [first, ...rest] = text.trimStart();
  const isLower = there.word[0] === there.word[0].toLowerCase();
  return there.space + (isLower ? first.toLowerCase() : first.toUpperCase()) + rest.join("");
}
