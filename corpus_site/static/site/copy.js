// Gives each <pre data-copy="what it is"> a button. The clipboard needs HTTPS or loopback.
for (const block of navigator.clipboard ? document.querySelectorAll("pre[data-copy]") : []) {
  const text = block.textContent;
  const button = document.createElement("button");
  button.className = "secondary small";
  button.textContent = "Copy";
  button.setAttribute("aria-live", "polite");
  button.title = `Copy the ${block.dataset.copy}`;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
  block.prepend(button);
}
