// Reloads the page once the work that its [data-waiting] element stands for has ended.
const PAUSE_MS = 1500;

async function check() {
  const response = await fetch(location.href).catch(() => null);
  const page = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html");
  if (page && !page.querySelector("[data-waiting]")) location.reload();
  else setTimeout(check, PAUSE_MS);
}

if (document.querySelector("[data-waiting]")) setTimeout(check, PAUSE_MS);
