// The editor's page. docs/editor.md says what each module does.

import { startAutosave } from "./autosave.js";
import { startFigures } from "./figures.js";
import { startFinishing } from "./finishing.js";
import { startKeyboard } from "./keyboard.js";
import { startProposals } from "./proposals.js";
import { startReaders } from "./readers.js";
import { startSheet } from "./sheet.js";
import { startWordFile } from "./word_file.js";
import { startWordLists } from "./word_lists.js";

startAutosave();
startSheet();
startFigures();
startReaders();
startWordLists();
startKeyboard();
startFinishing();
startProposals();
startWordFile();

// A button often vanishes when pressed. A double click's second half must not act on what takes its place.
let pressed = null;
for (const type of ["mousedown", "click"]) {
  const guard = (event) => {
    const button = event.target.closest("button");
    if (event.detail < 2) pressed = button;
    else if (pressed && pressed !== button) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener(type, guard, { capture: true });
}

for (const closer of document.querySelectorAll("dialog [data-close]")) {
  closer.onclick = () => closer.closest("dialog").close();
}
