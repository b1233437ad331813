// The open draft, and the events by which the other modules hear of changes.

export const opening = JSON.parse(document.getElementById("opening").textContent);
export const draft = opening.draft;

const events = new EventTarget();

/**
 * "line" (number): its work has changed, or its trouble with saving.
 * "replaced" (number): its work was changed from another tab.
 * "saved" (line): the server has stored it.
 * "figures": the draft's figures or target have changed.
 * "readers": other words may need marking.
 * "list gone" ({kind, id}): the server no longer has a word list or glossary that was named to it.
 */
export function on(name, listener) {
  events.addEventListener(name, (event) => listener(event.detail));
}

export function emit(name, detail) {
  events.dispatchEvent(new CustomEvent(name, { detail }));
}

/** Replies can overtake each other, so the figures of an earlier revision are dropped. */
export function takeFigures({ revision, figures, lines_done }) {
  if (revision < draft.revision) return;
  Object.assign(draft, { revision, figures, lines_done });
  emit("figures");
}
