// Shows a part of the form only when the field in data-when has one of the values in data-is.

const form = document.getElementById("campaign-form");

function update() {
  for (const part of form.querySelectorAll("[data-when]")) {
    part.hidden = !part.dataset.is.split(" ").includes(form.elements[part.dataset.when].value);
  }
}

form.addEventListener("change", update);
update();
