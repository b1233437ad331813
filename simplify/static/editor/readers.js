// Who the text is for: the target level, their word list and glossary, and what to mark.

import { saveSettings } from "./autosave.js";
import { byId } from "./elements.js";
import { draft, emit } from "./state.js";

// Word difficulty crowds between 0.2 and 0.35, so the slider's steps are finer there.
const DIFFICULTIES = [0.45, 0.4, 0.37, 0.34, 0.32, 0.3, 0.28, 0.26, 0.24, 0.22, 0.2];
const USUAL_DIFFICULTY = 0.3;
const slider = byId("difficulty");

export function startReaders() {
  byId("readers").open = matchMedia("(width > 62rem)").matches;
  byId("target-level").value = draft.target_level;
  byId("target-level").onchange = ({ target }) => setReaders({ target_level: Number(target.value) });
  byId(draft.max_difficulty === null ? "by-list" : "by-difficulty").checked = true;
  slider.max = DIFFICULTIES.length - 1;
  slider.value = DIFFICULTIES.findIndex((step) => step <= Math.max(draft.max_difficulty ?? USUAL_DIFFICULTY, DIFFICULTIES.at(-1)));
  slider.oninput = () => {
    byId("by-difficulty").checked = true;
    draft.max_difficulty = DIFFICULTIES[slider.value];
    emit("readers");
  };
  slider.onchange = byId("by-difficulty").onchange = () => setReaders({ max_difficulty: DIFFICULTIES[slider.value] });
  byId("by-list").onchange = () => setReaders({ max_difficulty: null });
  if (!draft.figures) setReaders({}); // The level model may have changed since it was counted.
}

/** The settings apply at once, and are saved as the lines are. */
export function setReaders(settings) {
  Object.assign(draft, settings);
  emit("readers");
  emit("figures");
  saveSettings(settings);
}
