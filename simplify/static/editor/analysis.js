// Fetches marks, warnings and sentence suggestions for the rows on the page that lack them.

import { call } from "./api.js";
import { byId, setText } from "./elements.js";
import { draft, opening } from "./state.js";

const MAX_CHARACTERS = 50_000;
const RETRY_MS = 3000;

/** Rows wait here, and one request at a time is out, so a fast typist cannot pile them up. */
class Queue {
  rows = new Set();
  isBusy = false;

  constructor(pauseMs, batchRows, ask) {
    Object.assign(this, { pauseMs, batchRows, ask });
  }

  add(row, pauseMs = this.pauseMs) {
    this.rows.add(row);
    this.runIn(pauseMs);
  }

  runIn(ms) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.run(), ms);
  }

  async run() {
    const batch = this.isBusy ? [] : this.take();
    if (!batch.length) return;
    this.isBusy = true;
    let pauseMs = 0;
    try {
      await this.ask(batch);
    } catch (error) {
      if (error.status === undefined) throw error;
      if (error.status !== 400) batch.forEach((row) => this.rows.add(row));
      pauseMs = RETRY_MS;
    } finally {
      this.isBusy = false;
      this.runIn(pauseMs);
    }
  }

  take() {
    const batch = [];
    let characters = 0;
    for (const row of this.rows) {
      characters += row.text.length + row.line.original.length;
      if (batch.length === this.batchRows || (batch.length && characters > MAX_CHARACTERS)) break;
      this.rows.delete(row);
      if (row.element.isConnected) batch.push(row);
    }
    return batch;
  }
}

const starting = new Set(["marks", "sentences"]);

function started(name) {
  starting.delete(name);
  byId("loading").hidden = !starting.size;
}

export const marks = new Queue(80, 25, async (rows) => {
  const lines = rows.map((row) => ({ text: row.text, original: row.line.original }));
  const { vocabulary, glossary, max_difficulty } = draft;
  const question = { lines, vocabulary, glossary, max_difficulty, brief: opening.brief, use_list: max_difficulty === null };
  const reports = await call("POST", "suggestions/marks/", question).catch((error) => {
    setText(byId("unchecked"), `Your latest changes have not been checked for changed facts. ${error.message}`);
    throw error;
  });
  setText(byId("unchecked"), "");
  rows.forEach((row, i) => row.showReport(lines[i].text, reports[i]));
  started("marks");
});

export const sentences = new Queue(500, 5, async (rows) => {
  const parts = rows.flatMap((row) => row.parts).slice(0, 50);
  const texts = parts.map((part) => part.text);
  const found = await call("POST", "suggestions/sentences/", { texts, brief: opening.brief });
  parts.forEach((part, i) => (part.help = { text: texts[i], ...found[i] }));
  rows.forEach((row) => row.showChips());
  started("sentences");
});

/** Return a part's sentence suggestions for its text as it is now. */
export async function helpWith(part) {
  if (part.help?.text === part.text) return part.help;
  const [help] = await call("POST", "suggestions/sentences/", { texts: [part.text], brief: opening.brief });
  return help;
}
