// A long text takes a moment to open, and a second press would open it twice.

for (const form of document.querySelectorAll("form[data-opens]")) {
  const button = form.querySelector("button");
  const label = button.textContent;
  form.addEventListener("submit", () => Object.assign(button, { disabled: true, textContent: "Opening…" }));
  addEventListener("pageshow", () => Object.assign(button, { disabled: false, textContent: label }));
}
