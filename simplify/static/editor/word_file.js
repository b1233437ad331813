// The writer's own Word file with tracked changes, and what could not be put into it.

import { call, DRAFT, ROOT } from "./api.js";
import { saveNow } from "./autosave.js";
import { byId, lineNotes, number, onSubmit } from "./elements.js";
import { draft } from "./state.js";

export function startWordFile() {
  byId("tracked").href = `${ROOT}${DRAFT}tracked.docx`;
  onSubmit(byId("file-form"), (fields) => call("POST", `${DRAFT}file/`, fields).then(show));
  byId("other-file").onclick = () => showPart("file-form");
  byId("remove-file").onclick = () =>
    attempt(async () => {
      await call("DELETE", `${DRAFT}file/`);
      draft.file = null;
      showPart("file-form");
    });
}

export function openWordFile() {
  showPart("file-waiting");
  byId("file-dialog").showModal();
  return attempt(async () => {
    await saveNow();
    if (draft.file) await show(await call("GET", `${DRAFT}file/`));
    else showPart("file-form");
  });
}

function attempt(work) {
  return work().catch((error) => {
    showPart("file-form");
    byId("file-form").querySelector(".errorlist").textContent = error.message;
  });
}

async function show({ name, placed, remarks }) {
  draft.file = name;
  const { warnings } = await call("POST", `${DRAFT}warnings/`);
  lineNotes(byId("file-warnings"), warnings);
  const missing = remarks.filter((remark) => !remark.is_placed);
  byId("file-summary").textContent = `${name} has tracked changes in ${number(placed)} line${placed === 1 ? "" : "s"}.`;
  lineNotes(byId("unplaced"), missing);
  lineNotes(byId("file-remarks"), remarks.filter((remark) => remark.is_placed));
  showPart("file-ready");
  byId("tracked").focus();
}

function showPart(shown) {
  for (const id of ["file-waiting", "file-form", "file-ready"]) byId(id).hidden = id !== shown;
}
