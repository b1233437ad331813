// Moving about, opening menus, and undo and redo.

import { byId, toast } from "./elements.js";
import { travel } from "./history.js";
import { closeMenu, menuKey } from "./menu.js";
import { rowOf, rows } from "./sheet.js";
import { difference } from "./spans.js";
import { openWordMenu } from "./word_menu.js";
import { workOf } from "./work.js";

export function startKeyboard() {
  document.addEventListener("keydown", (event) => {
    if (event.isComposing || event.target.closest("dialog, #go")) return;
    if (menuKey(event) || shortcut(event)) event.preventDefault();
  });
  // The browser's own Undo, and a phone's Enter, come with no key.
  byId("rows").addEventListener("beforeinput", (event) => {
    const action = {
      historyUndo: () => step("undo"),
      historyRedo: () => step("redo"),
      insertLineBreak: () => move(focusedPart(), 1),
    }[event.inputType];
    if (action) event.preventDefault();
    action?.();
  });
  for (const direction of ["undo", "redo"]) byId(direction).onclick = () => step(direction, false);
}

const allParts = () => [...rows.values()].flatMap((row) => row.parts);
const focusedPart = () => allParts().find((part) => part.field === document.activeElement);

/** Return whether the key is one of ours. */
function shortcut({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const command = (ctrlKey || metaKey) && !altKey && key.toLowerCase();
  const part = focusedPart();
  if (command === "z" || command === "y") step(command === "y" || shiftKey ? "redo" : "undo");
  else if (command === ".") openNextMark();
  else if (part && key === "Enter" && shiftKey) part.breakLine();
  else if (part && key === "Enter") move(part, command ? -1 : 1);
  else if (part?.target() && altKey && key === "ArrowDown") openWordMenu(part, part.target());
  else return false;
  return true;
}

async function move({ row, index }, by) {
  const next = row.parts[index + by] ?? (await rowOf(row.line.number + by))?.parts.at(by > 0 ? 0 : -1);
  next?.focus();
}

function openNextMark() {
  closeMenu();
  const parts = allParts();
  const from = focusedPart();
  for (const part of parts.slice(Math.max(parts.indexOf(from), 0))) {
    const caret = part === from ? part.field.selectionEnd : 0;
    const span = part.spans.find(({ start, use }) => start >= caret && !use);
    if (!span) continue;
    part.focus(span.start, span.end);
    return openWordMenu(part, span);
  }
  return toast("There are no more marked words on this page.");
}

/** Undo or redo, and show the place. From a button, the focus stays there for another press. */
async function step(direction, movesFocus = true) {
  closeMenu();
  const left = travel(direction);
  const row = left && (await rowOf(left.number));
  if (!row) return;
  row.element.scrollIntoView({ block: "nearest" });
  if (!movesFocus) return;
  const before = workOf({ ...row.line, work: left.work }).parts;
  const part = row.parts.find(({ text, index }) => text !== before[index]) ?? row.parts[0];
  part.focus(difference(before[part.index] ?? "", part.text).newEnd);
}
