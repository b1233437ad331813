// Shows one page of lines, so that a long document costs no more than a short one.

import * as analysis from "./analysis.js";
import { byId, number as figure, toast } from "./elements.js";
import { fetchPage, hasPage, lines, PAGE_LINES, pageEnd, pageStart } from "./lines.js";
import { closeMenu } from "./menu.js";
import { Row } from "./row.js";
import { draft, on } from "./state.js";

export const rows = new Map();
const ignore = () => {};
let shown = null;
let wanted = null;

export function startSheet() {
  on("line", (number) => rows.get(number)?.update());
  on("replaced", closeMenu);
  on("readers", () => rows.forEach((row) => analysis.marks.add(row)));
  byId("pages").hidden = draft.line_count <= PAGE_LINES;
  byId("previous").onclick = () => goTo(shown - PAGE_LINES);
  byId("next").onclick = () => goTo(shown + PAGE_LINES);
  byId("go").onsubmit = (event) => {
    event.preventDefault();
    goTo(byId("go-number").valueAsNumber);
  };
  addEventListener("hashchange", () => lineInAddress() && goTo(lineInAddress()));
  addEventListener("focus", () => shown && fetchPage(shown).catch(ignore));
  addEventListener("online", () => shown ?? rowOf(wanted));
  rowOf(lineInAddress() || 1);
}

/** Return a line's row, turning to its page if need be. Undefined if that cannot be done. */
export async function rowOf(number) {
  if (number < 1 || number > draft.line_count) return undefined;
  const first = (wanted = pageStart(number));
  if (first === shown) return rows.get(number);
  // A page that was fetched before shows at once, and then catches up with other tabs.
  const fetching = fetchPage(first);
  if (hasPage(first)) fetching.catch(ignore);
  else {
    byId("rows").ariaBusy = "true";
    await fetching.catch((error) => toast(error.message));
    byId("rows").ariaBusy = "false";
  }
  if (wanted === first && shown !== first && hasPage(first)) show(first);
  return rows.get(number);
}

async function goTo(number) {
  const row = await rowOf(number);
  row?.element.scrollIntoView({ block: "start" });
  row?.parts[0].focus(0);
}

function show(first) {
  const last = pageEnd(first);
  closeMenu();
  rows.clear();
  for (let number = first; number <= last; number++) rows.set(number, new Row(lines.get(number)));
  byId("rows").replaceChildren(...[...rows.values()].map((row) => row.element));
  byId("showing").textContent = `${figure(first)} to ${figure(last)} of ${figure(draft.line_count)}`;
  byId("previous").disabled = first === 1;
  byId("next").disabled = last === draft.line_count;
  history.replaceState(null, "", first > 1 ? `#line-${first}` : location.pathname);
  shown = first;
  if (last < draft.line_count && !hasPage(last + 1)) fetchPage(last + 1).catch(ignore);
}

function lineInAddress() {
  return Math.min(Number(location.hash.match(/^#line-(\d+)$/)?.[1] ?? 0), draft.line_count);
}
