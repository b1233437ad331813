// One line on the page: the original, the rewrite, and what there is to say about it.

import * as analysis from "./analysis.js";
import { button, element, marked, setText, toast } from "./elements.js";
import { change } from "./history.js";
import { openLineMenu } from "./line_menu.js";
import { lines, settleConflict } from "./lines.js";
import { Part } from "./part.js";
import { proposalOf } from "./proposals.js";
import { openSentenceMenu, sentenceLabel } from "./sentence_menu.js";
import { apart, fromApi, occurrences } from "./spans.js";
import { draft } from "./state.js";
import { unsaved } from "./unsaved.js";
import { merged, splitBefore, textOf, unlessOriginal, workOf } from "./work.js";

export class Row {
  parts = [];
  level = null;

  constructor(line) {
    this.line = line;
    this.original = element("p", { className: "original text" }, line.original);
    this.boxes = element("div");
    this.warnings = element("div", { className: "warnings", ariaLive: "polite", id: `warnings-${line.number}` });
    this.trouble = element("div");
    this.proposal = element("div");
    this.chips = element("span", { className: "actions" });
    this.state = element("span", { className: "state" });
    const options = button("quiet", "Options", () => openLineMenu(this, options));
    Object.assign(options, { ariaLabel: `Options for line ${line.number}`, ariaHasPopup: "dialog" });
    const tools = element("div", { className: "tools" }, this.chips, this.state, options);
    this.element = element(
      "li",
      { className: `row ${line.kind}` },
      element("span", { className: "row-number" }, String(line.number)),
      this.original,
      element("div", {}, this.boxes, this.proposal, this.warnings, this.trouble, tools),
    );
    this.element.classList.toggle("continues", lines.get(line.number - 1)?.paragraph === line.paragraph);
    this.update(0);
  }

  get text() {
    return textOf(this.line);
  }

  /** Show the line's work, and ask for help with it after a pause. */
  update(pauseMs) {
    const work = workOf(this.line);
    if (work.parts.length !== this.parts.length) this.buildParts(work);
    this.parts.forEach((part, i) => part.show(work.parts[i]));
    this.element.classList.toggle("done", Boolean(this.line.work));
    this.showState();
    this.showTrouble();
    this.proposal.replaceChildren(...proposalOf(this));
    analysis.marks.add(this, pauseMs);
    analysis.sentences.add(this, pauseMs);
  }

  buildParts(work) {
    this.parts = work.parts.map((_, index) => new Part(this, index));
    this.boxes.replaceChildren();
    this.chips.replaceChildren();
    this.chipLabels = "";
    for (const { field, element: box, index } of this.parts) {
      const which = work.parts.length > 1 ? `, part ${index + 1}` : "";
      field.ariaLabel = `Rewrite of line ${this.line.number}${which}`;
      field.setAttribute("aria-describedby", this.warnings.id);
      if (splitBefore(work, index)) {
        this.boxes.append(element("div", { className: "joint" }, button("quiet", "Merge", () => this.merge(index))));
      }
      this.boxes.append(box);
    }
  }

  merge(index) {
    const split = splitBefore(this.line.work, index);
    const { work, lost } = merged(this.line.work, split);
    change(this.line.number, unlessOriginal(work, this.line));
    this.parts[split.start].focus();
    if (lost) toast("Some of your later edits did not fit the merged sentence. Undo brings them back.");
  }

  /** Show the server's report, unless the text has moved on since it was asked for. */
  showReport(text, { marks, findings, level }) {
    if (text !== this.text) return;
    const spans = marks.map((mark) => fromApi(text, mark));
    let offset = 0;
    for (const part of this.parts) {
      const own = spans.map((span) => ({ ...span, start: span.start - offset, end: span.end - offset }));
      part.show(part.text, own.filter(({ start, end }) => start >= 0 && end <= part.text.length));
      offset += part.text.length + 1;
    }
    this.level = level;
    this.showState();
    this.showFindings(findings);
  }

  showFindings(findings) {
    const notes = findings.map(({ check, message }) => element("p", {}, element("b", {}, check === "not_english" ? "" : "Check the facts. "), message));
    if (notes.map((note) => note.textContent).join("") === this.warnings.textContent) return;
    this.warnings.replaceChildren(...notes);
    this.element.classList.toggle("warned", notes.length > 0);
    const { original } = this.line;
    const places = findings.flatMap(({ words }) => words.flatMap((word) => occurrences(original, word)));
    this.original.replaceChildren(...marked(original, apart(places.map((place) => ({ ...place, kind: "fact" })))));
  }

  showChips() {
    const offers = this.parts.map((part) => [part, sentenceLabel(part)]).filter(([, label]) => label);
    const labels = offers.map(([part, label]) => part.index + label).join();
    if (labels === this.chipLabels) return; // Rebuilding them would drop the keyboard's focus.
    this.chipLabels = labels;
    const chips = offers.map(([part, label]) => {
      const chip = button("chip", label, () => openSentenceMenu(part, chip));
      return Object.assign(chip, { ariaHasPopup: "dialog" });
    });
    this.chips.replaceChildren(...chips);
  }

  showKind(kind) {
    this.element.classList.replace(this.line.kind, kind);
    this.line.kind = kind;
    this.showState();
  }

  showState() {
    const { work, original, kind } = this.line;
    const isProse = kind === "sentence" || kind === "list_item";
    const isKept = work && this.text === original;
    const inText = Math.min(18, 1 + (this.level - 1) * (draft.figures?.original.line_scale ?? 1));
    const level = isProse && this.text.trim() && this.level && `Grade ${Math.round(inText)}`;
    setText(this.state, [isKept && "Kept as it is", level].filter(Boolean).join(" · "));
  }

  showTrouble() {
    const { theirs, refusal } = unsaved.get(this.line.number) ?? {};
    if ((theirs || refusal) === this.shownTrouble) return;
    this.shownTrouble = theirs || refusal;
    this.trouble.className = this.shownTrouble ? "conflict" : "";
    if (!theirs) return this.trouble.replaceChildren(refusal ?? "");
    const choice = (label, keepMine) =>
      button("secondary small", label, () => {
        settleConflict(this.line.number, keepMine);
        this.parts[0].focus();
      });
    this.trouble.replaceChildren(
      element("p", {}, element("b", {}, "Another tab has saved this line as: "), textOf(theirs).trim() || "(left out)"),
      element("div", { className: "actions" }, choice("Keep mine", true), choice("Use the other", false)),
    );
  }
}
