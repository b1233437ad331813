// Substitutes and explanations for a word or phrase.

import { call } from "./api.js";
import { change } from "./history.js";
import { openMenu, RULE } from "./menu.js";
import { fromApi, spliced, toCodePoints } from "./spans.js";
import { draft, opening } from "./state.js";
import { unlessOriginal, withoutUse, withPart, withUse, workOf } from "./work.js";

const ARTICLE = /^an?\s+/i;
const SOURCES = { glossary: "from your glossary", hypernym: "from WordNet", definition: "from WordNet" };

/** Words that are only related stay behind a button until `showsRelated`, since most mislead. */
export function openWordMenu(part, span, { showsRelated = false, ...options } = {}) {
  const asked = beforeReplacement(part, span);
  const word = asked.text.slice(asked.start, asked.end);
  const note = span.message ?? (span.use && `This replaces “${word}”.`);
  const load = async () => {
    const { likely, related, explanations, original, caution } = await choices(part, asked, word);
    if (showsRelated) return ["These may change the meaning. Check before you use one.", ...related, RULE, original];
    const showRelated = () => openWordMenu(part, span, { showsRelated: true });
    return [
      note,
      ...likely,
      caution,
      !likely.length && !caution && span.kind !== "double_negative" && "We know no simpler word that is sure to mean the same here.",
      related.length && { label: "Show related words", isMinor: true, choose: showRelated },
      ...(explanations.length ? [RULE, "Keep it, and add an explanation:", ...explanations] : []),
      RULE,
      original,
    ];
  };
  return openMenu({
    label: `Simpler words for “${word}”`,
    place: part.placeUnder(span.start),
    opener: part.field,
    waiting: [note, "Finding simpler words…"],
    load,
    ...options,
  });
}

/** A replaced word gets the choices of the word that it replaced. */
function beforeReplacement(part, { start, end, use }) {
  const work = workOf(part.row.line);
  if (!use) return { work, text: part.text, start, end };
  const text = spliced(part.text, { start, end, replacement: use.before });
  const article = ARTICLE.test(use.after) ? (use.before.match(ARTICLE)?.[0] ?? "") : "";
  return { work: withoutUse(work, use), text, start: start + article.length, end: start + use.before.length };
}

async function choices(part, { work, text, start, end }, word) {
  const { line } = part.row;
  const { substitutes, explanations, note } = await call("POST", "suggestions/words/", {
    text,
    start: toCodePoints(text, start),
    end: toCodePoints(text, end),
    vocabulary: draft.vocabulary,
    glossary: draft.glossary,
    brief: opening.word_brief,
    wait: false,
  });
  const use = (kind, given) => () => {
    const edit = fromApi(text, given);
    const edited = withPart(work, part.index, spliced(text, edit));
    change(line.number, withUse(edited, kind, text.slice(edit.start, edit.end), edit.replacement));
    part.focus(edit.start + edit.replacement.length);
  };
  const restore = () => {
    if (text !== part.text) change(line.number, unlessOriginal(withPart(work, part.index, text), line));
    part.focus(end);
  };
  const offer = ({ text: label, edit }) => {
    const span = fromApi(text, edit);
    const replaced = text.slice(span.start, span.end).replace(ARTICLE, "");
    return { label, detail: replaced.length > word.length && `for “${replaced}”`, choose: use("substitute", edit) };
  };
  return {
    caution: note,
    likely: substitutes.filter((found) => found.is_likely).map(offer),
    related: substitutes.filter((found) => !found.is_likely).map(offer),
    explanations: explanations.map(({ text: meaning, source, edit }) => ({
      label: `(${meaning})`,
      detail: SOURCES[source],
      choose: use("explanation", edit),
    })),
    original: { label: word, detail: "original", choose: restore },
  };
}
