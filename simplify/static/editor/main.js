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

for (const closer of document.querySelectorAll("dialog [data-close]")) {
  closer.onclick = () => closer.closest("dialog").close();
}
