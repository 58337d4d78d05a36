// What every page does.
import { submit } from "./requests.js";
import "./sight.js";
import "./upload.js";

// On the window, so that a page's own handler comes first. No post enters the history, so Back and reload are safe.
window.addEventListener("submit", (event) => {
  if (event.target.method === "post" && !event.defaultPrevented) submit(event);
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-back]") || !document.referrer.startsWith(location.origin) || history.length < 2) return;
  event.preventDefault();
  history.back();
});

window.addEventListener("pageshow", () => {
  const [resume, last] = [document.querySelector("#resume"), sessionStorage.getItem("last answer")];
  if (resume && last) Object.assign(resume, { href: last, hidden: false });
});

if (document.body.dataset.worker) navigator.serviceWorker?.register(document.body.dataset.worker);
