// The task pages work without this script. It keeps drafts, counts typing and warns early.

const KEEP_SEAT_EVERY_MS = 60_000;
const DRAFT_DAYS = 7;
const form = document.querySelector("form[data-draft]");

function say(question, notes) {
  question.querySelector(".live").replaceChildren(
    ...notes.map(([kind, textContent]) =>
      Object.assign(document.createElement("p"), { className: `notice ${kind}`, textContent }),
    ),
  );
}

// A marketplace's frame may be denied storage. The page's history entry survives a reload too.
function saveDraft() {
  const draft = { ...Object.fromEntries(new FormData(form)), savedAt: Date.now() };
  try {
    localStorage.setItem(form.dataset.draft, JSON.stringify(draft));
  } catch {
    history.replaceState(draft, "");
  }
}

// Or they would fill the storage, and stay for good on a shared computer.
function forgetOldDrafts() {
  const oldest = Date.now() - DRAFT_DAYS * 86_400_000;
  for (const [key, draft] of Object.entries(localStorage)) {
    if (/^(hit|test)-/.test(key) && JSON.parse(draft).savedAt < oldest) localStorage.removeItem(key);
  }
}

function restoreDraft() {
  let draft;
  try {
    forgetOldDrafts();
    draft = history.state ?? JSON.parse(localStorage.getItem(form.dataset.draft));
  } catch {
    draft = history.state;
  }
  if (!draft) return;
  for (const field of form.querySelectorAll("textarea, input:not([type=hidden]), [data-typed]")) {
    if (field.type === "radio" || field.type === "checkbox") {
      if (field.checked === field.defaultChecked) field.checked = draft[field.name] === field.value;
    } else if (field.value === field.defaultValue) {
      // On a slow line the worker may have started typing before this script ran.
      field.value = draft[field.name] ?? "";
    }
  }
}

async function check(question, text) {
  const body = new URLSearchParams({ item: question.dataset.item, text });
  const response = await fetch(form.dataset.check, { method: "POST", body }).catch(() => null);
  return response?.ok ? response.json() : null;
}

// Keys, dictation, screen readers and input methods all raise input events, so count those.
function countTyping(box, counter) {
  let length = box.value.length;
  counter.value ||= 0;
  box.addEventListener("focus", () => (length = box.value.length));
  box.addEventListener("input", (event) => {
    const added = Math.max(event.data?.length ?? 0, box.value.length - length);
    if (event.isTrusted) counter.value = Number(counter.value) + added;
    length = box.value.length;
  });
}

function blockPaste(question, box) {
  let own = ""; // Moving words about within an answer is editing, and is allowed.
  for (const name of ["copy", "cut"]) {
    box.addEventListener(name, () => (own = box.value.slice(box.selectionStart, box.selectionEnd)));
  }
  for (const name of ["paste", "drop"]) {
    box.addEventListener(name, (event) => {
      if (own && (event.clipboardData ?? event.dataTransfer).getData("text") === own) return;
      event.preventDefault();
      say(question, [["warning", "Paste is off. Please write the answer in your own words."]]);
    });
  }
}

function offerCopy(question, box, copy) {
  const show = () => (copy.hidden = box.value !== "");
  show();
  box.addEventListener("input", show);
  copy.addEventListener("click", () => {
    box.value = question.querySelector(".original").textContent;
    box.focus();
    show();
    saveDraft();
  });
}

function setUp(question) {
  const box = question.querySelector("textarea");
  if (!box) return;
  const counter = question.querySelector("[data-typed]");
  if (counter) countTyping(box, counter);
  if ("blockPaste" in form.dataset) blockPaste(question, box);

  const simple = question.querySelector("[type=checkbox]");
  box.addEventListener("input", () => (simple.checked = false));

  const copy = question.querySelector("[data-copy]");
  if (copy) offerCopy(question, box, copy);

  if (!form.dataset.check) return;
  box.addEventListener("change", async () => {
    const text = box.value;
    const found = await check(question, text);
    if (!found || box.value !== text) return;
    say(question, [
      ...found.errors.map((note) => ["error", note]),
      ...found.warnings.map((note) => ["warning", note]),
    ]);
  });
}

// What stops the HIT comes before what only warns. On a phone its note is below the fold.
function showFirstProblem() {
  const note = form.querySelector(".live .error") ?? form.querySelector(".live .warning");
  if (!note) return;
  note.parentElement.scrollIntoView({ block: "nearest" });
  note.closest(".question").querySelector("textarea, input").focus();
}

if (form) {
  // This page may be the reply to the last HIT, which a reload should not send again.
  history.replaceState(history.state, "", form.action);
  restoreDraft();
  form.querySelectorAll(".question").forEach(setUp);
  let lastSign = Date.now();
  form.addEventListener("input", () => {
    saveDraft();
    if (form.dataset.check && Date.now() - lastSign > KEEP_SEAT_EVERY_MS) {
      lastSign = Date.now();
      check(form.querySelector(".question"), "");
    }
  });
  form.addEventListener("submit", (event) => {
    const question = event.submitter?.dataset.confirm;
    const hasWritten = [...form.querySelectorAll("textarea")].some((box) => box.value);
    if (question && hasWritten && !confirm(question)) event.preventDefault();
  });
  showFirstProblem();
}
