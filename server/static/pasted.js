// Keeps a puzzle that is typed as text.
import { fillIn, keepDraft, keptDraft } from "./drafts.js";
import { leaveFor, submit } from "./requests.js";

const form = document.querySelector("#pasted");
const kept = keptDraft();
if (kept?.text) {
  fillIn(form, kept);
  form.closest("details").open = true;
}
form.addEventListener("input", () => keepDraft(form));
form.addEventListener("submit", (event) => {
  submit(event, { arrived: (url) => (keepDraft(form, { sent: true }), leaveFor(url)) });
});
