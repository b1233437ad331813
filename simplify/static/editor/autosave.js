// Sends changed lines and settings to the server, and tries again until it has them.

import { call, DRAFT } from "./api.js";
import { toast } from "./elements.js";
import { showSaving } from "./saving_status.js";
import { emit, takeFigures } from "./state.js";
import { forget, isAllSaved, isKeptLocally, keep, keepSettings, recover, unsaved, unsavedSettings } from "./unsaved.js";

const PAUSE_MS = 400;
const RETRY_MS = 3000;
const BATCH_LINES = 20;
const REMEMBERED_TRIES = 20;

let timer = null;
let sending = null;
let failure = null;

export function startAutosave() {
  recover();
  send();
  addEventListener("online", send);
  document.addEventListener("visibilitychange", send);
  addEventListener("beforeunload", (event) => !isAllSaved() && !isKeptLocally && event.preventDefault());
}

export function saveSoon({ number, revision, work }) {
  const change = unsaved.get(number) ?? { number, revision, tried: [] };
  keep(Object.assign(change, { work, refusal: null }));
  timer ??= setTimeout(send, PAUSE_MS);
  showSaving(failure);
}

export function saveSettings(settings) {
  keepSettings({ ...unsavedSettings, ...settings });
  send();
}

/** Resolve once the server has every change. */
export async function saveNow() {
  do await send();
  while (!failure && hasMore());
  if (failure) throw failure;
  const [stuck] = unsaved.keys();
  if (stuck) throw new Error(`Line ${stuck} is not saved. Settle that first.`);
}

/** End a conflict: save the writer's text over the other tab's, or give it up. */
export function settle(number, keepMine) {
  const change = unsaved.get(number);
  if (keepMine) keep({ ...change, revision: change.theirs.revision, theirs: null });
  else forget(number);
  send();
}

const waiting = () => [...unsaved.values()].filter((change) => !change.theirs && !change.refusal);
const hasMore = () => unsavedSettings || waiting().length;
const fingerprint = (work) => JSON.stringify(work?.parts ?? null);

function send() {
  clearTimeout(timer);
  timer = null;
  // The server refuses a batch as a whole, so after a refusal the lines go one by one.
  const batch = waiting().slice(0, failure?.status === 400 ? 1 : BATCH_LINES);
  if (unsavedSettings) sending ??= sendSettings(unsavedSettings).finally(afterSending);
  else if (batch.length) sending ??= sendBatch(batch).finally(afterSending);
  else if (!sending) failure = null;
  showSaving(failure);
  return sending;
}

function afterSending() {
  sending = null;
  if (hasMore()) timer ??= setTimeout(send, failure ? RETRY_MS : PAUSE_MS);
  showSaving(failure);
}

async function sendSettings(sent) {
  try {
    takeFigures(await call("PATCH", DRAFT, sent));
    failure = null;
  } catch (error) {
    failure = error.status === 400 ? null : error;
    // A deleted list has been replaced by now. Any other refusal would only be repeated.
    if (failure || unsavedSettings !== sent) return;
    toast(`That setting was not saved. ${error.message}`);
  }
  if (unsavedSettings === sent) keepSettings(null);
}

async function sendBatch(batch) {
  const changes = batch.map(({ number, revision, work }) => ({ number, revision, work }));
  for (const change of batch) {
    change.tried = [...new Set([...change.tried, fingerprint(change.work)])].slice(-REMEMBERED_TRIES);
    keep(change);
  }
  try {
    const reply = await call("POST", `${DRAFT}lines/`, { changes });
    failure = null;
    for (const line of reply.saved) confirm(line, changes.find(({ number }) => number === line.number));
    reply.conflicts.forEach(noteConflict);
    takeFigures(reply.draft);
  } catch (error) {
    failure = error;
    if (error.status !== 400 || batch.length > 1) return;
    failure = null;
    if (batch[0].work === changes[0].work) batch[0].refusal = error.message;
    emit("line", batch[0].number);
  }
}

function confirm(line, sent) {
  const change = unsaved.get(line.number);
  if (change.work === sent.work) forget(line.number);
  else keep(Object.assign(change, { revision: line.revision, tried: [] }));
  emit("saved", { ...line, work: sent.work });
}

function noteConflict(line) {
  const change = unsaved.get(line.number);
  // What looks like another tab's text may be our own, from a save whose reply was lost.
  if (change.tried.includes(fingerprint(line.work))) keep(Object.assign(change, { revision: line.revision }));
  else change.theirs = line;
  emit("line", line.number);
}
