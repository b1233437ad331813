// The task pages work without this script. It keeps drafts, counts typing and warns early.

const KEEP_SEAT_EVERY_MS = 60_000;
const DOUBLE_CLICK_MS = 2000;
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
  for (const field of form.querySelectorAll("textarea, input:not([type=hidden]), [data-count]")) {
    if (field.type === "radio" || field.type === "checkbox") {
      if (field.checked === field.defaultChecked) field.checked = draft[field.name] === field.value;
    } else if (field.value === field.defaultValue) {
      // On a slow line the worker may have started typing before this script ran.
      field.value = draft[field.name] ?? "";
    }
  }
}

// Or they would write on, and learn only at the end that it was for nothing.
function sayGone() {
  if (document.getElementById("gone")) return;
  const textContent = "This HIT is no longer open. Load this page again to see why.";
  const look = { id: "gone", className: "notice error unsent", role: "alert", textContent };
  document.querySelector(".unsent")?.remove();
  form.before(Object.assign(document.createElement("div"), look));
}

async function check(question, text) {
  const body = new URLSearchParams({ item: question.dataset.item, text });
  const response = await fetch(form.dataset.check, { method: "POST", body }).catch(() => null);
  const found = response?.ok ? await response.json() : null;
  if (found?.is_gone) sayGone();
  return found;
}

function counter(question, name) {
  const field = question.querySelector(`[data-count=${name}]`);
  field.value ||= 0;
  return (amount) => (field.value = Number(field.value) + Math.round(amount));
}

// Keys, dictation, screen readers and input methods all raise input events, so count those.
// One from a browser's add-on is not "trusted", and neither is what was typed before this ran.
function countTyping(question, box) {
  const add = counter(question, "typed");
  let length = box.value.length;
  if (box.dataset.early) add(length);
  box.addEventListener("focus", () => (length = box.value.length));
  box.addEventListener("input", (event) => {
    add(Math.max(event.data?.length ?? 0, box.value.length - length));
    length = box.value.length;
  });
}

// Totals only: never a key, nor when it was pressed. Time away goes to the answer in hand.
function keepCounts(questions) {
  let inHand = questions[0];
  let lastInput = performance.now();
  let leftAt = null;
  for (const question of questions) {
    const box = question.querySelector("textarea");
    const firstKey = question.querySelector("[data-count=first_key_ms]");
    const addCorrection = counter(question, "corrections");
    let wasDeleting = false;
    counter(question, "away_ms");
    question.addEventListener("focusin", () => (inHand = question));
    box.addEventListener("input", (event) => {
      firstKey.value ||= Math.round(performance.now() - lastInput);
      const isDeleting = /^delete(?!Composition)/.test(event.inputType);
      if (isDeleting && !wasDeleting) addCorrection(1);
      wasDeleting = isDeleting;
    });
  }
  form.addEventListener("input", () => (lastInput = performance.now()));
  document.addEventListener("visibilitychange", () => {
    if (leftAt !== null) counter(inHand, "away_ms")(performance.now() - leftAt);
    leftAt = document.hidden ? performance.now() : null;
  });
}

// Some dictation programs and aids put their text in by pasting. Nobody learns who chose this.
function offerPaste(question) {
  const textContent = "I use speech or an aid to write. Turn paste on.";
  const button = Object.assign(document.createElement("button"), { type: "button", textContent });
  button.className = "link";
  button.addEventListener("click", () => {
    delete form.dataset.blockPaste;
    say(question, []);
    question.querySelector("textarea").focus();
  });
  question.querySelector(".live").append(button);
}

function blockPaste(question, box) {
  let own = ""; // Moving words about within an answer is editing, and is allowed.
  for (const name of ["copy", "cut"]) {
    box.addEventListener(name, () => (own = box.value.slice(box.selectionStart, box.selectionEnd)));
  }
  for (const name of ["paste", "drop"]) {
    box.addEventListener(name, (event) => {
      if (!("blockPaste" in form.dataset)) return;
      if (own && (event.clipboardData ?? event.dataTransfer).getData("text") === own) return;
      event.preventDefault();
      say(question, [["warning", "Paste is off. Please write the answer in your own words."]]);
      offerPaste(question);
    });
  }
}

// With no script the link opens a tab. With one, the worker keeps their place.
function unfoldSection(link) {
  let section;
  link.role = "button";
  link.ariaExpanded = false;
  link.addEventListener("keydown", (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    link.click();
  });
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    link.ariaExpanded = link.ariaExpanded !== "true";
    section ??= fetch(link.href)
      .then((response) => response.text())
      .then((page) => new DOMParser().parseFromString(page, "text/html").querySelector(".section"))
      .catch(() => null);
    const shown = await section;
    if (!shown) {
      section = undefined;
      link.ariaExpanded = false;
      say(link.closest(".question"), [["warning", "We could not get the section. Try again."]]);
    } else if (link.ariaExpanded === "true") link.parentElement.after(shown);
    else shown.remove();
  });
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
  if (question.querySelector("[data-count=typed]")) countTyping(question, box);
  blockPaste(question, box);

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

// The server takes a repeat safely, but the browser would show its reply in place of the first.
let sentAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});

if (form) {
  // This page may be the reply to the last HIT, which a reload should not send again.
  history.replaceState(history.state, "", form.action);
  for (const box of form.querySelectorAll("textarea")) {
    if (box.value !== box.defaultValue) box.dataset.early = true;
  }
  restoreDraft();
  form.querySelectorAll(".question").forEach(setUp);
  form.querySelectorAll("[data-section]").forEach(unfoldSection);
  const counted = form.querySelectorAll(".question:has([data-count=away_ms])");
  if ("counts" in form.dataset && counted.length) keepCounts(counted);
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
