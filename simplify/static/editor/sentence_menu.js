// Ways to split a sentence or make it active, each shown in full before it is chosen.

import { helpWith } from "./analysis.js";
import { change } from "./history.js";
import { openMenu } from "./menu.js";
import { withPart, withSplit, withUse, workOf } from "./work.js";

const PASSIVE = "passive";
const DESCRIPTIONS = {
  coordination: "Gives each idea its own sentence",
  subordination: "Gives each clause its own sentence",
  "adverbial clause": "Makes the opening words a sentence",
  "participial phrase": "Makes the added phrase a sentence",
  "relative clause": "Makes the “who” or “which” part a sentence",
  appositive: "Makes the description a sentence",
  [PASSIVE]: "Says first who does it",
};
const HINTS = {
  split: "Editors often split a sentence like this one. Try one idea in each sentence.",
  delete: "Editors sometimes leave out a sentence like this one. That is a weak guess: keep it if your readers need it.",
};

/** Return the words on the button that opens a part's suggestions, if it has any. */
export function sentenceLabel({ help, index, row }) {
  const what = row.parts.length > 1 ? `part ${index + 1}` : "sentence";
  const arePassive = help?.suggestions.map(({ construction }) => construction === PASSIVE) ?? [];
  if (arePassive.includes(false)) return arePassive.includes(true) ? `Split ${what} or make it active` : `Split ${what}`;
  if (arePassive.length) return `Make ${what} active`;
  return help?.hints.includes("split") ? `Long ${what}` : null;
}

export const deleteHint = (row) => row.parts.length === 1 && row.parts[0].help?.hints.includes("delete") && HINTS.delete;

export function openSentenceMenu(part, opener) {
  const load = async () => {
    const { suggestions, hints } = await helpWith(part);
    if (!suggestions.length) return [hints.includes("split") ? HINTS.split : "There is no suggestion for this text."];
    return suggestions.map((suggestion) => ({
      label: suggestion.sentences.join("\n"),
      detail: DESCRIPTIONS[suggestion.construction],
      choose: () => apply(part, suggestion),
    }));
  };
  const place = opener.getBoundingClientRect();
  return openMenu({ label: "Sentence suggestions", place, opener, load, waiting: ["Reading the sentence…"], isRoomy: true });
}

function apply({ row, index }, suggestion) {
  const work = workOf(row.line);
  const isSplit = suggestion.construction !== PASSIVE;
  const active = () => withUse(withPart(work, index, suggestion.sentences.join(" ")), PASSIVE);
  change(row.line.number, isSplit ? withSplit(work, index, suggestion) : active());
  row.parts[index].focus();
}
