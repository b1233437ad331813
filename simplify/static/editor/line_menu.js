// What can be done with a line as a whole.

import { call, DRAFT } from "./api.js";
import { change } from "./history.js";
import { openMenu, RULE } from "./menu.js";
import { deleteHint } from "./sentence_menu.js";
import { opening } from "./state.js";
import { openWordMenu } from "./word_menu.js";
import { plain, withUse } from "./work.js";

const MAX_LISTED_MARKS = 8;

export function openLineMenu(row, opener) {
  const { line } = row;
  const words = markedWords(row);
  const load = () => [
    !line.work && { label: "Keep as it is", detail: "counts as done", choose: setter(row, plain(line.original)) },
    line.work && { label: "Restore the original", choose: setter(row, null) },
    row.text.trim() && { label: "Leave this line out", choose: setter(row, plain("")) },
    deleteHint(row),
    opening.llm && { label: "Ask the language model", choose: () => openLlmMenu(row, opener) },
    ...(words.length ? [RULE, "Simpler words for:", ...words] : []),
  ];
  return openMenu({ label: `Options for line ${line.number}`, place: opener.getBoundingClientRect(), opener, load });
}

/** A screen reader cannot see the marks, so they are listed here too. */
function markedWords(row) {
  const entries = row.parts.flatMap((part) =>
    part.spans.map((span) => ({ label: part.text.slice(span.start, span.end), choose: () => openWordMenu(part, span) })),
  );
  return entries.slice(0, MAX_LISTED_MARKS);
}

function openLlmMenu(row, opener) {
  const load = async () => {
    const { rewrites } = await call("POST", `${DRAFT}llm-rewrites/`, { number: row.line.number });
    if (!rewrites.length) return ["The language model gave no rewrite that keeps the facts."];
    const entries = rewrites.map((text) => ({ label: text, choose: setter(row, withUse(plain(text), "llm")) }));
    return ["A language model wrote these. Read them against the original.", ...entries];
  };
  const place = opener.getBoundingClientRect();
  return openMenu({ label: "Rewrites", place, opener, load, waiting: ["Asking the language model…"], isRoomy: true });
}

const setter = (row, work) => () => {
  change(row.line.number, work);
  row.parts[0].focus();
};
