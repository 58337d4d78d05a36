// Sends an image as soon as it is chosen, pasted or dropped, and remembers the settings.
import { ask, fail } from "./requests.js";

const YEAR_SECONDS = 365 * 24 * 3600;
const uploadForm = () => document.querySelector("#upload");

function send(file) {
  const maxBytes = Number(document.body.dataset.maxBytes);
  if (file.size > maxBytes) return fail(`That file is over the limit of ${maxBytes / 2 ** 20} MB. Send a smaller one.`);
  const body = new FormData(uploadForm());
  body.set("image", file);
  ask(uploadForm().action, { body, again: () => send(file) });
}

function sendTransferred(event, transfer) {
  if (!uploadForm() || !transfer?.files.length) return;
  event.preventDefault();
  send(transfer.files[0]);
}

// service-worker.js leaves it there. A form on any site can pass for a share, so nothing is sent without a tap.
async function offerShared() {
  const file = await (await caches.match("/shared"))?.blob();
  await caches.delete("shared");
  if (!file) return;
  const offer = document.querySelector("#shared");
  offer.hidden = false;
  offer.onclick = () => send(file);
  offer.focus();
}

function remember(name, value) {
  const secure = location.protocol === "https:" ? "; secure" : "";
  document.cookie = `solve_shot_${name}=${value}; max-age=${YEAR_SECONDS}; path=/; samesite=lax${secure}`;
}

document.addEventListener("change", ({ target }) => {
  if (target.form !== uploadForm()) return;
  if (target.files?.length) {
    send(target.files[0]);
    target.value = ""; // or choosing the same file again would be no change
  }
  if (target.type === "checkbox") remember(target.name, target.checked ? "on" : "off");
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

if (uploadForm() && location.pathname === "/" && document.body.dataset.worker) offerShared();
