// Downloading the rewrite, and saving it as a version. Both wait until every change is stored.

import { call, DRAFT, ROOT } from "./api.js";
import { saveNow } from "./autosave.js";
import { byId, element, number, onSubmit, toast } from "./elements.js";
import { openMenu } from "./menu.js";
import { readersStored } from "./readers.js";
import { draft, on } from "./state.js";

const form = byId("save-form"); // Missing until the original is published.

export function startFinishing() {
  byId("download").onclick = ({ currentTarget: opener }) => {
    const load = () => [
      { label: "Word document", detail: ".docx", choose: () => download("docx") },
      { label: "Plain text", detail: ".txt", choose: () => download("txt") },
    ];
    openMenu({ label: "Download", place: opener.getBoundingClientRect(), opener, load });
  };
  byId("save").onclick = () => {
    if (form) showForm(true);
    byId("save-dialog").showModal();
  };
  if (!form) return;
  onSubmit(form, saveVersion);
  on("figures", describeDraft);
  describeDraft();
}

async function download(extension) {
  try {
    await saveNow();
    element("a", { href: `${ROOT}${DRAFT}rewrite.${extension}`, download: "" }).click();
  } catch (error) {
    toast(error.message);
  }
}

function describeDraft() {
  const untouched = draft.line_count - draft.lines_done;
  byId("version-title").placeholder = `Grade ${draft.target_level} version`;
  byId("untouched").hidden = !untouched;
  byId("untouched").querySelector("legend").textContent =
    `You have not touched ${number(untouched)} of the ${number(draft.line_count)} lines`;
}

async function saveVersion(fields) {
  await Promise.all([saveNow(), readersStored()]);
  const version = await call("POST", `${DRAFT}versions/`, Object.fromEntries(fields));
  const link = byId("saved-version").querySelector("a");
  link.href = `/documents/${version.document}/versions/${version.slug}/`;
  byId("saved-version").querySelector(".method").textContent = version.method;
  showForm(false);
  link.focus();
}

function showForm(isShown) {
  form.hidden = !isShown;
  byId("saved-version").hidden = isShown;
}
