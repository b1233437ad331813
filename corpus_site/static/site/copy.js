// Gives each <pre data-copy="what it is"> a button. The clipboard needs HTTPS or loopback.
for (const block of navigator.clipboard ? document.querySelectorAll("pre[data-copy]") : []) {
  const button = document.createElement("button");
  button.className = "secondary small";
  button.textContent = "Copy";
  button.setAttribute("aria-live", "polite");
  button.title = `Copy the ${block.dataset.copy}`;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(block.textContent.slice(button.textContent.length));
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
  block.prepend(button);
}
