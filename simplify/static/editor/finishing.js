// Downloading the rewrite, and saving it as a version. Both wait until every change is stored.

import { call, DRAFT, ROOT } from "./api.js";
import { saveNow } from "./autosave.js";
import { byId, element, lineNotes, number, onSubmit, toast } from "./elements.js";
import { openMenu } from "./menu.js";
import { draft, on, opening } from "./state.js";
import { openWordFile } from "./word_file.js";

const form = byId("save-form"); // Missing until the original is published.

export function startFinishing() {
  byId("download").onclick = ({ currentTarget: opener }) => {
    const load = () => [
      { label: "Your own Word file", detail: "with tracked changes", choose: openWordFile },
      { label: "Word document", detail: ".docx", choose: () => download("docx") },
      { label: "Plain text", detail: ".txt", choose: () => download("txt") },
    ];
    openMenu({ label: "Download", place: opener.getBoundingClientRect(), opener, load });
  };
  byId("save").onclick = () => {
    if (form) {
      showForm(true);
      showWarnings();
    }
    byId("save-dialog").showModal();
  };
  if (!form) return;
  onSubmit(form, saveVersion);
  on("figures", describeDraft);
  describeDraft();
  showVersionState(opening.version_state);
}

async function download(extension) {
  try {
    await saveNow();
    element("a", { href: `${ROOT}${DRAFT}rewrite.${extension}`, download: "" }).click();
    const { warnings } = await call("POST", `${DRAFT}warnings/`);
    if (warnings.length) toast(`Check the facts before you send this. Lines with an open warning: ${warnings.map((each) => each.number).join(", ")}.`);
  } catch (error) {
    toast(error.message);
  }
}

/** Saving names them again, so a failure here loses nothing. */
async function showWarnings() {
  lineNotes(byId("open-warnings"), []);
  const found = await saveNow().then(() => call("POST", `${DRAFT}warnings/`)).catch(() => null);
  if (found) lineNotes(byId("open-warnings"), found.warnings);
}

function describeDraft() {
  const untouched = draft.line_count - draft.lines_done;
  byId("version-title").placeholder = `Grade ${draft.target_level} version`;
  byId("untouched").hidden = !untouched;
  byId("untouched").querySelector("legend").textContent =
    `You have not touched ${number(untouched)} of the ${number(draft.line_count)} lines`;
}

async function saveVersion(fields) {
  await saveNow();
  const version = await call("POST", `${DRAFT}versions/`, Object.fromEntries(fields));
  const link = byId("saved-version").querySelector("a.button");
  link.href = `/documents/${version.document}/versions/${version.slug}/`;
  byId("saved-version").querySelector(".method").textContent = version.method;
  lineNotes(byId("saved-warnings"), version.warnings);
  showVersionState(version.state);
  showForm(false);
  link.focus();
}

/** Some notices are true only while the last version that was saved is in certain states. */
function showVersionState(state) {
  for (const notice of document.querySelectorAll("[data-after]")) notice.hidden = !notice.dataset.after.split(" ").includes(state);
}

function showForm(isShown) {
  form.hidden = !isShown;
  byId("saved-version").hidden = isShown;
}
