// The one drop-down. An entry is a note (a string), a RULE, or a choice:
// {label, detail, isMinor, choose}.

import { byId, element } from "./elements.js";

export const RULE = Symbol("rule");
const MARGIN = 8;
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];
const menu = byId("menu");
let current = null;

export const isMenuFor = (key) => current?.key === key;

/**
 * Show `waiting` at once, under the `place` rectangle, and then the entries that `load` gives.
 * The focus goes back to `opener` when the menu closes.
 */
export async function openMenu({ label, place, opener, load, waiting = [], takesFocus = true, isRoomy = false, key }) {
  const opened = (current = { opener, key });
  Object.assign(menu, { ariaLabel: label, className: isRoomy ? "roomy" : "", hidden: false });
  fill(waiting);
  const left = Math.min(place.left - MARGIN, document.documentElement.clientWidth - menu.offsetWidth - MARGIN);
  menu.style.left = `${Math.max(left, MARGIN) + scrollX}px`;
  menu.style.top = `${place.bottom + 6 + scrollY}px`;
  if (takesFocus) menu.focus({ preventScroll: true });
  const entries = await Promise.resolve().then(load).catch((error) => [error.message]);
  if (current !== opened) return;
  fill(entries);
  menu.scrollIntoView({ block: "nearest" });
  if (document.activeElement === menu) menu.querySelector("button")?.focus();
}

export function closeMenu() {
  if (!current) return;
  if (menu.contains(document.activeElement)) current.opener.focus({ preventScroll: true });
  current = null;
  menu.hidden = true;
}

/** Return whether the key was the menu's. */
export function menuKey(event) {
  if (!current) return false;
  const choices = [...menu.querySelectorAll("button")];
  const at = choices.indexOf(document.activeElement);
  const step = { ArrowDown: at + 1, ArrowUp: Math.max(at, 0) - 1 }[event.key];
  if (step !== undefined && !event.altKey) {
    choices.at(step % choices.length)?.focus();
    return true;
  }
  const isTyping = !menu.contains(document.activeElement) && !MODIFIERS.includes(event.key);
  if (event.key === "Escape" || event.key === "Tab" || isTyping) closeMenu();
  return event.key === "Escape";
}

function fill(entries) {
  menu.replaceChildren(...entries.filter(Boolean).map(entryElement));
}

function entryElement(entry) {
  if (entry === RULE) return element("hr");
  if (typeof entry === "string") return element("p", {}, entry);
  const onclick = () => {
    closeMenu();
    entry.choose();
  };
  const detail = entry.detail && element("small", {}, entry.detail);
  const className = entry.isMinor ? "minor" : "";
  return element("button", { type: "button", className, onclick }, element("span", {}, entry.label), " ", detail);
}

document.addEventListener("pointerdown", ({ target }) => {
  const isOwnField = target === current?.opener && target.matches("textarea");
  if (!menu.contains(target) && !isOwnField) closeMenu();
});
