// Sends an image as soon as it is chosen, pasted or dropped, and remembers the settings.
import { setBusy, toast } from "./feedback.js";

const YEAR_SECONDS = 365 * 24 * 3600;
const uploadForm = () => document.querySelector("#upload");

function send(files) {
  const form = uploadForm();
  const maxBytes = Number(document.body.dataset.maxBytes);
  const chosen = new DataTransfer();
  chosen.items.add(files[0]);
  clearFiles();
  if (chosen.files[0].size > maxBytes) {
    toast(`That file is over the limit of ${maxBytes / 2 ** 20} MB. Send a smaller one.`);
    return;
  }
  form.querySelector("input[type=file]").files = chosen.files;
  form.requestSubmit();
}

function clearFiles() {
  for (const input of document.querySelectorAll("input[type=file]")) input.value = "";
}

function sendTransferred(event, transfer) {
  if (!uploadForm() || !transfer?.files.length) return;
  event.preventDefault();
  send(transfer.files);
}

function remember(name, value) {
  document.cookie = `solve_shot_${name}=${value}; max-age=${YEAR_SECONDS}; path=/; samesite=lax`;
}

document.addEventListener("change", ({ target }) => {
  if (target.form !== uploadForm()) return;
  if (target.files?.length) send(target.files);
  if (target.name === "hint") remember("hint", target.checked ? "on" : "off");
  if (target.name === "lang") remember("lang", target.value);
});

document.addEventListener("paste", (event) => sendTransferred(event, event.clipboardData));
document.addEventListener("dragover", (event) => {
  if (!uploadForm()) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  sendTransferred(event, event.dataTransfer);
});

document.addEventListener("submit", () => setBusy(true));

// Going back can restore the page as it was left: busy, and with a file that could not be chosen again.
window.addEventListener("pageshow", (event) => {
  setBusy(false);
  if (event.persisted) clearFiles();
});
