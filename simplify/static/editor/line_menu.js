// What can be done with a line as a whole.

import { call, DRAFT } from "./api.js";
import { toast } from "./elements.js";
import { change } from "./history.js";
import { openMenu, RULE } from "./menu.js";
import { draftSection, MODEL_PATIENCE_MS } from "./proposals.js";
import { deleteHint } from "./sentence_menu.js";
import { opening, takeFigures } from "./state.js";
import { openWordMenu } from "./word_menu.js";
import { plain, withPart, withUse, workOf } from "./work.js";

const MAX_LISTED_MARKS = 8;
const KINDS = { sentence: "Sentence", heading: "Heading", list_item: "List item", table_row: "Table row", label: "Label or address" };

export function openLineMenu(row, opener) {
  const { line } = row;
  const words = markedWords(row);
  const load = () => [
    !line.work && { label: "Keep as it is", detail: "counts as done", choose: setter(row, plain(line.original)) },
    line.work && { label: "Restore the original", choose: setter(row, null) },
    row.text.trim() && { label: "Leave this line out", choose: setter(row, plain("")) },
    deleteHint(row),
    row.text.trim() && { label: "Add a list item", choose: () => addItem(row) },
    { label: "Change its kind", detail: KINDS[line.kind].toLowerCase(), choose: () => openKindMenu(row, opener) },
    opening.llm && { label: "Ask the language model", choose: () => openLlmMenu(row, opener) },
    opening.llm && { label: "Draft this section", detail: "with the language model", choose: () => draftSection(line.number) },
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

function openKindMenu(row, opener) {
  const chooser = (kind) => async () => {
    try {
      takeFigures(await call("PATCH", `${DRAFT}lines/${row.line.number}/`, { kind }));
      row.showKind(kind);
    } catch (error) {
      toast(error.message);
    }
  };
  const load = () => Object.entries(KINDS).map(([kind, label]) => ({ label, detail: kind === row.line.kind && "now", choose: chooser(kind) }));
  return openMenu({ label: `Kind of line ${row.line.number}`, place: opener.getBoundingClientRect(), opener, load });
}

function openLlmMenu(row, opener) {
  const load = async () => {
    const { rewrites } = await call("POST", `${DRAFT}llm-rewrites/`, { number: row.line.number }, MODEL_PATIENCE_MS);
    if (!rewrites.length) return ["The language model gave no new wording that passed the checks."];
    const entries = rewrites.map((text) => ({ label: text, choose: setter(row, withUse(plain(text), "llm")) }));
    return ["A language model wrote this. Read it against the original.", ...entries];
  };
  const place = opener.getBoundingClientRect();
  return openMenu({ label: "Rewrites", place, opener, load, waiting: ["Asking the language model…"], isRoomy: true });
}

function addItem(row) {
  const last = row.parts.at(-1);
  change(row.line.number, withPart(workOf(row.line), last.index, `${last.text.trimEnd()}\n- `));
  last.focus();
}

const setter = (row, work) => () => {
  change(row.line.number, work);
  row.parts[0].focus();
};
