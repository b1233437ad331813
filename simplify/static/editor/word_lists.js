// Choosing, adding and deleting the writer's own vocabulary lists and glossaries.

import { call } from "./api.js";
import { button, byId, element, number, onSubmit, toast } from "./elements.js";
import { setReaders } from "./readers.js";
import { draft, on, opening } from "./state.js";

const KINDS = {
  vocabulary: { builtIn: "Common words", unit: "word" },
  glossary: { builtIn: "Built-in terms", unit: "term" },
};
let lists = opening.lists;

export function startWordLists() {
  for (const kind in KINDS) byId(kind).onchange = ({ target }) => setReaders({ [kind]: Number(target.value) || null });
  byId("open-lists").onclick = () => byId("lists-dialog").showModal();
  onSubmit(byId("list-form"), add);
  on("list gone", (list) => {
    if (draft[list.kind] === list.id) toast(`Your ${list.kind} was deleted, so this draft now uses the built-in one.`);
    drop(list);
  });
  showLists();
}

async function add(form) {
  const list = await call("POST", "word-lists/", form);
  lists = [...lists, list];
  setReaders({ [list.kind]: list.id });
  showLists();
  byId("list-form").reset();
  byId("lists-dialog").close();
  toast(`Now using “${list.name}”, which has ${sizeOf(list)}.`);
}

async function remove(list) {
  if (!confirm(`Delete “${list.name}”? Drafts that use it will go back to the built-in one.`)) return;
  try {
    await call("DELETE", `word-lists/${list.id}/`);
  } catch (error) {
    if (error.status !== 404) {
      byId("list-form").querySelector(".errorlist").textContent = error.message;
      return;
    }
  }
  drop(list);
  byId("list-file").focus();
}

function drop({ kind, id }) {
  lists = lists.filter((other) => other.id !== id);
  if (draft[kind] === id) setReaders({ [kind]: null });
  showLists();
}

const sizeOf = ({ size, kind }) => `${number(size)} ${KINDS[kind].unit}${size === 1 ? "" : "s"}`;

function showLists() {
  for (const [kind, { builtIn }] of Object.entries(KINDS)) {
    const own = lists.filter((list) => list.kind === kind).map((list) => new Option(list.name, list.id));
    byId(kind).replaceChildren(new Option(builtIn, ""), ...own);
    byId(kind).value = draft[kind] ?? "";
  }
  const items = lists.map((list) => {
    const size = element("span", { className: "muted small" }, sizeOf(list));
    const deleter = Object.assign(button("danger small", "Delete", () => remove(list)), { ariaLabel: `Delete ${list.name}` });
    return element("li", {}, element("span", {}, list.name, " ", size), deleter);
  });
  byId("own-lists").replaceChildren(...items);
}
