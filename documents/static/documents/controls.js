// Comforts for forms and links. Each works without them.

// Turning a page of lines leads to the lines, not to the top of the document's page.
for (const link of document.querySelectorAll("[data-fragment] a")) {
  link.hash = link.closest("[data-fragment]").dataset.fragment;
}

for (const all of document.querySelectorAll("[data-choose-all]")) {
  all.hidden = false;
  all.addEventListener("change", () => {
    for (const box of all.form.querySelectorAll("tbody [type=checkbox]")) box.checked = all.checked;
  });
}

for (const form of document.querySelectorAll("form[data-confirm]")) {
  form.addEventListener("submit", (event) => {
    if (!confirm(form.dataset.confirm)) event.preventDefault();
  });
}

// A large file takes a while to send, and a second click would send it twice.
for (const form of document.querySelectorAll("form[data-sending]")) {
  const button = form.querySelector("button");
  const label = button.textContent;
  form.addEventListener("submit", () => {
    button.disabled = true;
    button.textContent = form.dataset.sending;
  });
  addEventListener("pageshow", () => {
    button.disabled = false;
    button.textContent = label;
  });
}

for (const form of document.querySelectorAll("form[data-editing]")) {
  let unsaved = false;
  form.addEventListener("input", () => (unsaved = true));
  form.addEventListener("submit", () => (unsaved = false));
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
}

// Show the lines that a sentence would be linked to as their numbers are typed.
for (const input of document.querySelectorAll(".link input")) {
  input.addEventListener("input", () => {
    const items = (input.value.match(/\d+/g) ?? []).map((number) => {
      const item = document.createElement("li");
      const line = document.querySelector(`[data-line="${number}"] span`);
      item.textContent = `${number} ${line?.textContent ?? "(save to see this line)"}`;
      return item;
    });
    input.closest(".link").querySelector(".sources").replaceChildren(...items);
  });
}
