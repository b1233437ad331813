// Keeps an element with an id and data-refresh="seconds" up to date, without moving the focus.

async function refresh(element) {
  let next = element;
  if (!document.hidden && !element.contains(document.activeElement)) {
    const response = await fetch(location.href).catch(() => null);
    if (response?.ok) {
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      next = page.getElementById(element.id);
      if (!next) return location.reload(); // The work is done, and the page has moved on.
      element.replaceWith(next);
    }
  }
  schedule(next);
}

function schedule(element) {
  if (element.dataset.refresh) setTimeout(refresh, element.dataset.refresh * 1000, element);
}

document.querySelectorAll("[data-refresh]").forEach(schedule);
