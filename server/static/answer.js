// Follows the answer's links and forms in place, so that stepping neither flashes nor loses the scroll position.
import { setBusy, toast } from "./feedback.js";

const SWIPE_PIXELS = 50;
const UNREACHABLE = "The server cannot be reached. Check that it is running, and that you are on its network.";

let pending = Promise.resolve();
let touchStart;

// Taps wait their turn and then find their link anew, so that three quick ones on Next go three words on.
function enqueue(action) {
  pending = pending.then(action).catch(() => toast(UNREACHABLE)).finally(() => setBusy(false));
}

function follow(link) {
  enqueue(() => {
    const current = link?.id ? document.getElementById(link.id) : link;
    return current?.href && visit(current.href, {}, "top" in current.dataset);
  });
}

async function visit(url, request, toTop) {
  const response = await fetch(url, request);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok) return toast(page.querySelector("main p")?.textContent ?? UNREACHABLE);

  const main = document.adoptNode(page.querySelector("main"));
  await main.querySelector("#view")?.decode().catch(() => {});
  const focused = document.activeElement.id;
  document.querySelector("main").replaceWith(main);
  history.replaceState(null, "", response.url);
  document.getElementById(focused)?.focus({ preventScroll: true });
  if (toTop) scrollTo({ top: 0 });
  else showCurrentWord();
  preloadNext();
}

function showCurrentWord() {
  const word = document.querySelector(".word[aria-current]");
  if (!word) return;
  const chip = word.getBoundingClientRect();
  const [stage, dock] = [".stage", ".dock"].map((part) => document.querySelector(part).getBoundingClientRect());
  const ceiling = chip.left < stage.right ? stage.bottom : 0;
  if (chip.top < ceiling) scrollBy({ top: chip.top - ceiling - 8 });
  else if (chip.bottom > dock.top) scrollBy({ top: chip.bottom - dock.top + 8 });
}

function preloadNext() {
  const next = document.querySelector("#view")?.dataset.next;
  if (next) new Image().src = next;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-swap]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  follow(link);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("swap" in form.dataset)) return;
  event.preventDefault();
  const { name, value } = event.submitter;
  // A second tap, made before the first was answered, must not judge the word that comes next.
  enqueue(() => form.isConnected && visit(form.action, { method: "POST", body: new URLSearchParams({ [name]: value }) }));
});

document.addEventListener("keydown", (event) => {
  const id = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  if (id && !event.altKey && !event.metaKey) follow(document.getElementById(id));
});

document.addEventListener("touchstart", ({ target, touches }) => {
  const zoomed = visualViewport.scale > 1.01;
  const onBoard = target.closest(".stage") && document.querySelector(".stepper");
  touchStart = onBoard && touches.length === 1 && !zoomed ? touches[0] : null;
});

document.addEventListener("touchend", ({ changedTouches: [end] }) => {
  if (!touchStart) return;
  const [across, down] = [end.clientX - touchStart.clientX, end.clientY - touchStart.clientY];
  if (Math.abs(across) > Math.max(SWIPE_PIXELS, 2 * Math.abs(down))) {
    follow(document.getElementById(across < 0 ? "next" : "previous"));
  }
});

window.addEventListener("load", preloadNext);
