// Keeps the row counts and the commands in step with the filters that are on show.

const form = document.getElementById("filters");
const downloads = document.getElementById("downloads");
const commands = document.getElementById("commands");
let latest = null;

async function update() {
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  const asked = (latest = fetch(`?${query}&count`).then((reply) => reply.text()).catch(() => ""));
  const page = new DOMParser().parseFromString(await asked, "text/html");
  if (asked !== latest || !page.getElementById("downloads")) return;
  // The buttons stay as they are, since one may have the focus or be half pressed.
  const fresh = page.querySelectorAll("#downloads li");
  const shown = downloads.querySelectorAll("li");
  if (fresh.length !== shown.length) return form.requestSubmit(form.elements.count);
  shown.forEach((item, i) => {
    item.firstElementChild.replaceWith(fresh[i].firstElementChild);
    item.querySelectorAll("button").forEach((button, j) => (button.disabled = fresh[i].querySelectorAll("button")[j].disabled));
  });
  const codes = page.querySelectorAll("#commands code");
  commands.querySelectorAll("code").forEach((code, i) => (code.textContent = codes[i].textContent));
  commands.hidden = false;
}

form.addEventListener("change", () => {
  // Until the reply comes, and if it never does, nothing speaks of the earlier filters.
  commands.hidden = true;
  for (const old of downloads.querySelectorAll(".badge")) old.textContent = "…";
  downloads.querySelector(".notice.warning")?.remove();
  for (const button of downloads.querySelectorAll("button")) button.disabled = false;
  update();
});
if ("count" in form.dataset) update();
