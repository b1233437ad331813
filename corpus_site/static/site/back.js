// Back may draw a page afresh and fill in what was typed. This gives the form that was sent its old
// marks too, so that the server knows it if it is sent again. A bonus has a `key` of its own.

const MARKS = "[type=hidden]:is([name=csrfmiddlewaretoken], [name=key])";
const marksOf = (form) => [...form.querySelectorAll(MARKS)];

// Signing in changes the cookie, and an old token would then be refused.
function nameOf(form) {
  const cookie = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];
  const fields = new Set([...form.elements].map((field) => field.name));
  return [cookie, form.getAttribute("action"), ...fields].join();
}

addEventListener("submit", ({ target: form }) => {
  const sent = { name: nameOf(form), marks: marksOf(form).map((mark) => mark.value) };
  history.replaceState({ ...history.state, sent }, "");
});

const sent = history.state?.sent;
if (sent && performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
  for (const form of [...document.forms].filter((form) => nameOf(form) === sent.name)) {
    marksOf(form).forEach((mark, index) => (mark.value = sent.marks[index]));
  }
}
