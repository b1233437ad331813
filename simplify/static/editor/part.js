// One box of a rewrite: a textarea, and the marks that show through it.

import { element, marked } from "./elements.js";
import { change } from "./history.js";
import { closeMenu, isMenuFor } from "./menu.js";
import { apart, moved, occurrences, spanAt, wordSpans } from "./spans.js";
import { openWordMenu } from "./word_menu.js";
import { unlessOriginal, withPart, workOf } from "./work.js";

const MAX_CHARACTERS = 20_000;
const FARTHEST_MENU_PX = 90;
const CONTROLS = /(?!\n)[\p{Cc}\u2028\u2029]/gu;

export class Part {
  text = "";
  marks = [];
  help = null;

  constructor(row, index) {
    Object.assign(this, { row, index });
    this.backdrop = element("div", { className: "marks", ariaHidden: "true" });
    this.field = element("textarea", { rows: 1, maxLength: MAX_CHARACTERS, placeholder: "Left out", enterKeyHint: "next" });
    this.element = element("div", { className: "box" }, this.backdrop, this.field);
    this.field.addEventListener("input", () => this.typed());
    this.field.addEventListener("click", (event) => this.clicked(event));
    this.field.addEventListener("mousemove", (event) => this.field.classList.toggle("over-mark", Boolean(this.spanUnder(event))));
  }

  /** The marks move with the text until fresh ones arrive, so that they do not flicker. */
  show(text, marks = moved(this.marks, this.text, text)) {
    Object.assign(this, { text, marks });
    if (this.field.value !== text) this.field.value = text;
    this.spans = apart([...this.replacements(), ...marks]);
    this.backdrop.replaceChildren(...marked(text, this.spans));
  }

  /** Chosen suggestions stay marked, as the way back to the original, while their place is clear. */
  replacements() {
    return workOf(this.row.line).used.flatMap((use) => {
      const places = use.before ? occurrences(this.text, use.after) : [];
      const isClear = places.length === 1 && occurrences(this.row.text, use.after).length === 1;
      return isClear ? [{ ...places[0], kind: "replaced", use }] : [];
    });
  }

  focus(start = this.text.length, end = start) {
    this.field.focus();
    this.field.setSelectionRange(start, end);
  }

  /** Return the selection, or else the mark or the word at the caret. */
  target() {
    const { selectionStart: start, selectionEnd: end } = this.field;
    const mark = spanAt(this.spans, start);
    if (mark && end <= mark.end) return mark;
    return start < end ? { start, end } : spanAt(wordSpans(this.text), start);
  }

  /** Return where to hang a menu: under the box, to keep the sentence in sight, unless that is far. */
  placeUnder(position) {
    const walker = document.createTreeWalker(this.backdrop, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && position >= walker.currentNode.length) position -= walker.currentNode.length;
    const range = new Range();
    range.setStart(walker.currentNode, position);
    range.setEnd(walker.currentNode, position + 1);
    const { left, bottom } = range.getBoundingClientRect();
    return { left, bottom: Math.min(this.element.getBoundingClientRect().bottom, bottom + FARTHEST_MENU_PX) };
  }

  typed() {
    const { line } = this.row;
    const caret = this.field.selectionEnd;
    const text = this.field.value.replace(CONTROLS, " ").toWellFormed();
    const isPasteCleaned = text !== this.field.value;
    closeMenu();
    change(line.number, unlessOriginal(withPart(workOf(line), this.index, text), line), { typed: true });
    if (isPasteCleaned) this.focus(caret);
  }

  /** Start a new line inside the box. In a list, that is the next item. */
  breakLine() {
    const { selectionStart: start, selectionEnd: end } = this.field;
    const bullet = this.text.slice(0, start).match(/(?:^|\n)([-•*] )[^\n]*$/)?.[1] ?? "";
    this.field.setRangeText(`\n${bullet}`, start, end, "end");
    this.typed();
  }

  /** A second click on a mark closes its menu, for those who meant to type there. */
  clicked(event) {
    const isDouble = event.detail === 2;
    if (!isDouble && this.field.selectionStart < this.field.selectionEnd) return closeMenu();
    const span = this.spanUnder(event) ?? (isDouble ? this.target() : null);
    const key = span && `${this.row.line.number} ${this.index} ${span.start}`;
    if (!span || (isMenuFor(key) && !isDouble)) return closeMenu();
    // On a phone the keyboard would cover the menu, so the menu takes the focus.
    return openWordMenu(this, span, { key, takesFocus: event.pointerType === "touch" });
  }

  spanUnder({ clientX: x, clientY: y }) {
    const holds = (box) => box.left <= x && x <= box.right && box.top - 4 <= y && y <= box.bottom + 4;
    return this.spans[[...this.backdrop.children].findIndex((mark) => [...mark.getClientRects()].some(holds))];
  }
}
