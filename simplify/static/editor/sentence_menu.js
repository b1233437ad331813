// Ways to split a sentence, list its items or reword it, each shown in full before it is chosen.

import { helpWith } from "./analysis.js";
import { change } from "./history.js";
import { openMenu } from "./menu.js";
import { withPart, withSplit, withUse, workOf } from "./work.js";

const [PASSIVE, READER, LIST] = ["passive", "reader", "list"];
const DESCRIPTIONS = {
  coordination: "Gives each idea its own sentence",
  subordination: "Gives each clause its own sentence",
  "adverbial clause": "Makes the added words a sentence",
  "participial phrase": "Makes the added phrase a sentence",
  "relative clause": "Makes the “who” or “which” part a sentence",
  appositive: "Makes the description a sentence",
  [PASSIVE]: "Says first who does it",
  [READER]: "Speaks to the reader",
  [LIST]: "Gives each item its own line",
};
const HINTS = {
  split: "This sentence is long, and we know no safe place to split it. Try one idea in each sentence.",
  unchecked: "The meaning model is off, so only plain facts were checked. Read it with care.",
  delete: "Editors sometimes leave out a sentence like this one. That is a weak guess: keep it if your readers need it.",
};

/** Return the words on the button that opens a part's suggestions, if it has any. */
export function sentenceLabel({ help, index, row }) {
  const what = row.parts.length > 1 ? `part ${index + 1}` : "sentence";
  const kinds = new Set(help?.suggestions.map(({ construction }) => construction));
  if (kinds.size === 1 && kinds.has(PASSIVE)) return `Make ${what} active`;
  const others = { [LIST]: "make a list", [PASSIVE]: "make it active", [READER]: "say “you”" };
  const actions = Object.keys(others).filter((kind) => kinds.delete(kind)).map((kind) => others[kind]);
  if (kinds.size) return [`Split ${what}`, ...actions].join(" or ");
  const which = row.parts.length > 1 ? `${what}: ` : "";
  if (actions.length) return (which + actions.join(" or ")).replace(/^./, (letter) => letter.toUpperCase());
  return help?.hints.includes("split") ? `Long ${what}` : null;
}

export const deleteHint = (row) => row.parts.length === 1 && row.parts[0].help?.hints.includes("delete") && HINTS.delete;

export function openSentenceMenu(part, opener) {
  const load = async () => {
    const { suggestions, hints } = await helpWith(part);
    if (!suggestions.length) return [hints.includes("split") ? HINTS.split : "There is no suggestion for this text."];
    const choices = suggestions.map((suggestion) => ({
      label: suggestion.sentences.join("\n"),
      detail: DESCRIPTIONS[suggestion.construction],
      choose: () => apply(part, suggestion),
    }));
    return [...choices, hints.includes("unchecked") && HINTS.unchecked];
  };
  const place = opener.getBoundingClientRect();
  return openMenu({ label: "Sentence suggestions", place, opener, load, waiting: ["Reading the sentence…"], isRoomy: true });
}

function apply({ row, index }, suggestion) {
  const work = workOf(row.line);
  const { construction, sentences } = suggestion;
  const isSplit = ![PASSIVE, READER].includes(construction);
  const reworded = () => withUse(withPart(work, index, sentences.join(" ")), construction);
  change(row.line.number, isSplit ? withSplit(work, index, suggestion) : reworded());
  row.parts[index].focus();
}
