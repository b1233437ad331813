// The language model's drafts: asking for them a few lines at a time, and taking or refusing each.

import { call, DRAFT } from "./api.js";
import { saveNow } from "./autosave.js";
import { button, byId, element, number, toast } from "./elements.js";
import { change } from "./history.js";
import { lines } from "./lines.js";
import { emit } from "./state.js";
import { plain, withUse } from "./work.js";

export const MODEL_PATIENCE_MS = 900_000;
const BUSY_PAUSE_MS = 5000;
const notes = new Map();
let running = null;

export function startProposals() {
  if (!byId("draft-all")) return;
  byId("draft-all").onclick = () => draftLines({ first: 1 });
  byId("stop-drafting").onclick = () => {
    running.isStopped = true;
    byId("stop-drafting").disabled = true;
  };
}

export const draftSection = (first) => draftLines({ first, section: true });

async function draftLines(asked) {
  if (running) return toast("The language model is already drafting.");
  running = { isStopped: false };
  const count = { offered: 0, failed: 0 };
  let trouble = "";
  try {
    await saveNow();
    while (asked.first && !running.isStopped) {
      showProgress(`Drafting ${asked.section ? "this section" : `from line ${number(asked.first)}`}…`);
      const reply = await call("POST", `${DRAFT}proposals/`, asked, MODEL_PATIENCE_MS).catch(waitIfBusy);
      if (!reply) continue;
      for (const line of reply.lines) {
        count.offered += Boolean(line.proposal);
        count.failed += Boolean(line.note);
        take(line);
      }
      asked = { first: reply.next, last: reply.last };
    }
  } catch (error) {
    trouble = error.message;
  }
  running = null;
  const failed = count.failed ? ` Lines with no draft that passed the checks: ${number(count.failed)}.` : "";
  const tally = `New drafts to accept or refuse: ${number(count.offered)}.${failed}`;
  showProgress(trouble && !count.offered ? trouble : `${tally} ${trouble}`);
}

async function waitIfBusy(error) {
  if (error.status !== 429) throw error;
  showProgress("Waiting for a turn with the language model…");
  await new Promise((resolve) => setTimeout(resolve, BUSY_PAUSE_MS));
}

function showProgress(text) {
  byId("drafting").hidden = false;
  byId("drafting").querySelector("[role=status]").textContent = text;
  byId("stop-drafting").hidden = !running;
  byId("stop-drafting").disabled = Boolean(running?.isStopped);
  byId("draft-all").disabled = Boolean(running);
}

function take({ number, proposal, note }) {
  notes.set(number, note);
  if (lines.has(number)) lines.get(number).proposal = proposal;
  emit("line", number);
}

/** Return what to show under a line. Undo brings an accepted draft back, as the line is then untouched. */
export function proposalOf(row) {
  const { line } = row;
  const note = notes.get(line.number);
  if (line.work || !(line.proposal || note)) return [];
  if (!line.proposal) return [element("p", { className: "muted small" }, `The language model left this line as it is. ${note}`)];
  const choice = (className, label, choose) =>
    Object.assign(button(className, label, choose), { ariaLabel: `${label} the draft of line ${line.number}` });
  const accept = () => {
    change(line.number, withUse(plain(line.proposal), "llm"));
    row.parts[0].focus();
  };
  const refuse = async () => {
    try {
      await call("DELETE", `${DRAFT}proposals/${line.number}/`);
      take({ number: line.number, proposal: "", note: "" });
      row.parts[0].focus();
    } catch (error) {
      toast(error.message);
    }
  };
  return [
    element(
      "div",
      { className: "proposal" },
      element("p", { className: "muted small" }, "The language model’s draft. Our checks miss some changes, so read it against the original."),
      element("p", { className: "text written" }, line.proposal),
      element("div", { className: "actions" }, choice("small", "Accept", accept), choice("secondary small", "Refuse", refuse)),
    ),
  ];
}
