// Building the page. Text is only ever added as text.

const TOAST_MS = 7000;
let toastTimer;

export const byId = (id) => document.getElementById(id);
export const number = (value) => value.toLocaleString("en");

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** Setting the same text again would have the browser lay it out again, on every keystroke. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function button(className, label, onclick) {
  return element("button", { type: "button", className, onclick }, label);
}

/** Return the text as nodes, with each of the ordered spans in a `mark` of its kind. */
export function marked(text, spans) {
  const nodes = [];
  let done = 0;
  for (const { start, end, kind } of spans) {
    nodes.push(text.slice(done, start), element("mark", { className: kind }, text.slice(start, end)));
    done = end;
  }
  return [...nodes, text.slice(done)];
}

/** Fill a notice's list with links to lines. It is hidden if there are none. */
export function lineNotes(notice, notes) {
  const link = (line) => element("a", { href: `#line-${line}`, onclick: () => notice.closest("dialog").close() }, `Line ${number(line)}`);
  notice.querySelector("ul").replaceChildren(...notes.map((note) => element("li", {}, link(note.number), `: ${note.message}`)));
  notice.hidden = !notes.length;
}

export function toast(message) {
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}

/** Handle a form by script, one submission at a time, with any refusal shown in the form. */
export function onSubmit(form, handle) {
  const submit = form.querySelector("button");
  const errors = form.querySelector(".errorlist");
  const label = submit.textContent;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    errors.textContent = "";
    Object.assign(submit, { disabled: true, textContent: "One moment…" });
    await handle(new FormData(form)).catch((error) => (errors.textContent = error.message));
    Object.assign(submit, { disabled: false, textContent: label });
  });
}
