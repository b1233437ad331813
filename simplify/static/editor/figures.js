// The reading level, word count, list coverage and progress of the whole draft.

import { call, DRAFT } from "./api.js";
import { byId, number } from "./elements.js";
import { draft, on, takeFigures } from "./state.js";

const POLL_MS = 1000;
let polling = null;

export function startFigures() {
  on("figures", showFigures);
  addEventListener("focus", fetchFigures);
  showFigures();
}

function showFigures() {
  show("done", number(draft.lines_done), `of ${number(draft.line_count)}`);
  if (!draft.figures) {
    for (const id of ["level", "words", "coverage"]) show(id, "…", "counting");
    polling ??= setTimeout(fetchFigures, POLL_MS);
    return;
  }
  const { original, rewrite } = draft.figures;
  const was = (figure, format) => (format(original[figure]) === format(rewrite[figure]) ? "" : `was ${format(original[figure])}`);
  show("words", number(rewrite.words), was("words", number));
  show("coverage", percent(rewrite.coverage), was("coverage", percent));
  if (rewrite.level === null) return show("level", "–", "too short to tell");
  const isMet = Math.floor(rewrite.level.toFixed(1)) <= draft.target_level; // 6.4 is still grade 6.
  show("level", rewrite.level.toFixed(1), `${isMet ? "✓ " : ""}target ${draft.target_level}`, isMet ? "met" : "above");
}

async function fetchFigures() {
  const stored = await call("GET", DRAFT).catch(() => draft);
  polling = null;
  takeFigures(stored.revision < draft.revision ? draft : stored);
}

// Rounded down, so that 100% means every word.
const percent = (share) => (share === null ? "–" : `${Math.floor(share * 100 + 1e-9)}%`);

function show(id, value, note, className = "") {
  byId(id).className = className;
  byId(id).querySelector("b").textContent = value;
  byId(id).querySelector("span").textContent = note;
}
