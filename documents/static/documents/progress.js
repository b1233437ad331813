// While #progress has data-waiting, fetch the page again and redraw that part of it.
// With data-waiting="reload", the whole page is loaded once the wait is over.

const LONGEST_PAUSE_MS = 15000;

async function follow(shown) {
  for (let pause = 500; "waiting" in shown.dataset; pause = Math.min(pause * 1.1, LONGEST_PAUSE_MS)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const response = await fetch(location.href).catch(() => null);
    if (!response?.ok) continue;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.getElementById("progress");
    const moved = response.redirected || !fresh;
    if (moved || (shown.dataset.waiting === "reload" && fresh.dataset.waiting !== "reload")) {
      location.reload();
      return;
    }
    if (fresh.outerHTML !== shown.outerHTML) {
      shown.replaceWith(fresh);
      shown = fresh;
    }
  }
}

const progress = document.getElementById("progress");
if (progress) follow(progress);
