// Decides without leaving the page, by button or by key. The form also works without this script.

const SETTING = "review-shortcuts";
const form = document.querySelector("#queue");
const status = document.querySelector("#status");
const undoButton = document.querySelector("#undo");
const more = document.querySelector("#more");
const decided = []; // The ids in each decision so far, for undoing.
let sending = Promise.resolve(); // Decisions go one at a time, in the order they were made.

const cards = () => [...form.querySelectorAll(".answer")];
const cardOf = (id) => document.getElementById(`answer-${id}`);
const current = () => document.activeElement.closest(".answer");
const ticked = () => new FormData(form).getAll("answer");

function say(message, failed = false) {
  status.textContent = message;
  status.classList.toggle("failed", failed);
  if (failed) status.scrollIntoView({ block: "nearest" });
}

function focus(element) {
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: "nearest" });
}

function move(step) {
  const all = cards();
  focus(current() ? all[all.indexOf(current()) + step] : all[0]);
}

// Puts a card from the server in its old one's place, keeping what the reviewer was doing there.
function show(fresh) {
  const old = cardOf(fresh.dataset.id);
  if (!old) {
    fresh.classList.add("decided");
    return cardOf(fresh.dataset.fixes)?.after(fresh);
  }
  const draft = old.querySelector(".fix[open] textarea");
  const stillDrafting = draft && fresh.querySelector(".fix");
  const active = old === current() && document.activeElement;
  fresh.className = old.className;
  fresh.querySelector("[name=answer]").checked = old.querySelector("[name=answer]").checked;
  if (old.querySelector("[open] > [data-key=p]")) fresh.querySelector("[data-key=p]")?.click();
  if (stillDrafting) fresh.querySelector(".fix").replaceWith(draft.closest(".fix"));
  old.replaceWith(fresh);
  if (active) focus(active.isConnected ? active : fresh);
}

async function send(ids, decision, text) {
  const body = new URLSearchParams(ids.map((id) => ["answer", id]));
  cards().forEach((card) => body.append("shown", card.dataset.id));
  body.set("decision", decision);
  if (decision === "fixed") body.set(`text-${ids[0]}`, text);
  body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  // A redirect means the sign-in page, which must not pass for success.
  const options = { method: "POST", body, headers: { "X-Cards": "1" }, redirect: "error" };
  const response = await fetch(form.action, options).catch(() => null);
  const reply = await response?.text().catch(() => null);
  if (!response?.ok || !reply) {
    ids.forEach((id) => cardOf(id)?.classList.remove("decided"));
    say(`Not saved. ${response?.status === 400 ? reply : "Reload the page and try again."}`, true);
    return false;
  }
  for (const card of ids.map(cardOf).filter(Boolean)) {
    card.querySelector("[name=answer]").checked = false;
    card.classList.toggle("decided", decision !== "undone");
  }
  new DOMParser().parseFromString(reply, "text/html").querySelectorAll(".answer").forEach(show);
  say(`${ids.length === 1 ? `Answer ${ids[0]}` : `${ids.length} answers`}: ${decision}.`);
  // Decided answers leave the queue, so the next page would now skip some.
  document.querySelectorAll(".pager, #undo-last").forEach((element) => element.remove());
  document.querySelector("#tick-all input").checked = false;
  return true;
}

function moveOn(ids) {
  ids.forEach((id) => cardOf(id).classList.add("decided"));
  more.hidden = false;
  const later = cards().slice(cards().indexOf(cardOf(ids.at(-1))));
  focus(later.find((card) => !card.matches(".decided")) ?? more.querySelector("a"));
}

function decide(ids, decision) {
  if (!ids.length) return say("Tick some answers first.", true);
  const text = form.elements[`text-${ids[0]}`]?.value;
  if (decision === "accepted" || decision === "excluded") moveOn(ids);
  sending = sending.then(async () => {
    const isSaved = await send(ids, decision, text);
    if (isSaved && decision !== "undone") decided.push(ids);
    // A fix that is refused stays under the cursor.
    if (isSaved && decision === "fixed" && current() === cardOf(ids[0])) moveOn(ids);
    undoButton.hidden = !decided.length;
  });
}

function startFix() {
  const field = current()?.querySelector(".fix textarea");
  if (!field) return;
  field.closest(".fix").open = true;
  focus(field);
  field.setSelectionRange(field.value.length, field.value.length);
}

// An answer is one line, so Enter accepts the fix. Escape leaves it.
function keyInFix(event) {
  const fix = event.target.closest(".fix");
  if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Enter") return event.repeat || fix.querySelector("button").click();
  focus(current());
  fix.open = false;
}

function undo() {
  sending = sending.then(async () => {
    const ids = decided.at(-1);
    if (!ids) return say("There is nothing to undo.");
    if (await send(ids, "undone")) decided.pop();
    undoButton.hidden = !decided.length;
    focus(cardOf(ids[0]));
  });
}

const press = (selector) => current()?.querySelector(selector)?.click();
const KEYS = {
  j: () => move(1),
  k: () => move(-1),
  a: () => press(".fix[open] [name=fixed], [name=accepted]"),
  e: () => press("[name=excluded]"),
  A: () => decide(ticked(), "accepted"),
  E: () => decide(ticked(), "excluded"),
  f: startFix,
  b: () => press("[data-key=b]"),
  u: undo,
  x: () => press("[name=answer]"),
  p: () => press("[data-key=p]"),
  t: () => press("[data-key=t]"),
};

function start() {
  const shortcuts = document.querySelector("#shortcuts");
  const toggle = shortcuts.querySelector("input");
  const tickAll = document.querySelector("#tick-all");
  shortcuts.hidden = tickAll.hidden = false;
  toggle.checked = localStorage.getItem(SETTING) !== "off";
  toggle.addEventListener("change", () => localStorage.setItem(SETTING, toggle.checked ? "on" : "off"));
  tickAll.addEventListener("change", ({ target }) => {
    form.querySelectorAll(".answer:not(.decided) [name=answer]").forEach((box) => (box.checked = target.checked));
  });
  undoButton.addEventListener("click", undo);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { name, value } = event.submitter;
    if (name === "decision") decide(ticked(), value);
    else decide([value], name);
  });
  // Leaving at once would drop the decisions that are still on their way.
  document.querySelector("main").addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    sending.then(() => location.assign(link.href));
  });
  document.addEventListener("keydown", (event) => {
    if (event.target.matches(".fix textarea")) return keyInFix(event);
    const isTyping = event.target.matches("select, textarea, input:not([type=checkbox])");
    if (!toggle.checked || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
    if (!Object.hasOwn(KEYS, key) || (event.repeat && !"jk".includes(key))) return;
    event.preventDefault();
    KEYS[key]();
  });
  if (toggle.checked && !location.hash) cards()[0].focus({ preventScroll: true });
}

if (form) start();
