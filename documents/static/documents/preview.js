// Pointing from a line to its place on the page's picture, and back.

const RETRIES = 20;
const RETRY_MS = 2000;

function point(target) {
  const id = target.closest?.(".edit-line, .left-out li")?.id ?? target.dataset?.for;
  if (!id) return;
  for (const box of document.querySelectorAll(".picture rect")) box.classList.toggle("pointed", box.dataset.for === id);
}
for (const name of ["focusin", "pointerover"]) addEventListener(name, ({ target }) => point(target));

for (const box of document.querySelectorAll(".picture rect")) {
  box.addEventListener("click", () => {
    const entry = document.getElementById(box.dataset.for);
    entry.closest("details")?.setAttribute("open", "");
    entry.querySelector("textarea, input:not([type=hidden]), a").focus();
  });
}

// A job draws the pages just after it has stored the lines.
for (const picture of document.querySelectorAll(".picture img")) {
  let tries = 0;
  const retry = () => tries++ < RETRIES && setTimeout(() => picture.setAttribute("src", picture.src), RETRY_MS);
  picture.addEventListener("error", retry);
  if (picture.complete && !picture.naturalWidth) retry();
}
