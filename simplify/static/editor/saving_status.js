// Tells the writer whether their work is safe.

import { byId, element, setText } from "./elements.js";
import { isAllSaved, isKeptLocally, unsaved } from "./unsaved.js";

export function showSaving(failure) {
  const stuck = [...unsaved.values()].find((change) => change.theirs || change.refusal);
  let trouble = [];
  if (stuck) trouble = aboutLine(stuck);
  else if (failure) trouble = aboutFailure(failure);
  const progress = isAllSaved() ? "✓ Draft saved" : "Saving…";
  setText(byId("saving"), trouble.length ? "Not saved yet" : progress);
  const fresh = element("span", {}, ...trouble);
  // A screen reader would read the same message out again.
  if (fresh.textContent !== byId("trouble").textContent) byId("trouble").replaceChildren(...trouble);
}

function aboutLine({ number, theirs }) {
  const link = element("a", { href: `#line-${number}` }, `Line ${number}`);
  return [link, theirs ? " was also changed in another tab. Choose which text to keep." : " could not be saved."];
}

function aboutFailure({ status, message }) {
  const safety = isKeptLocally ? "Your changes are kept on this device" : "Keep this tab open";
  if (status === 401 || status === 403) {
    const link = element("a", { href: "/sign-in/", target: "_blank" }, "sign in again");
    return [`You are signed out. ${safety} until you `, link, "."];
  }
  if (status === 404) return [`${message} Copy any text that you need.`];
  if (status) return [`The site cannot save just now. ${safety} until it can.`];
  return [`No connection. ${safety} until it is back.`];
}
