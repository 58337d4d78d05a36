// Follows the answer's links and forms in place, so that stepping neither flashes nor loses the scroll position.
import { ask, submit } from "./requests.js";

const SWIPE_PIXELS = 50;
let touchStart;

const swapFor = (control) => (url, page, signal) => swap(url, page, signal, "top" in control.dataset);

function follow(link) {
  if (link?.href) ask(link.href, { arrived: swapFor(link) });
}

async function swap(url, page, signal, toTop) {
  const main = document.adoptNode(page.querySelector("main"));
  await main.querySelector("#view")?.decode().catch(() => {}); // so that the word and its picture come together
  signal.throwIfAborted();
  const focused = document.activeElement.id;
  document.querySelector("main").replaceWith(main);
  history.replaceState(null, "", url);
  document.getElementById(focused)?.focus({ preventScroll: true });
  if (toTop) scrollTo({ top: 0 });
  else bringIntoSight();
  settleIn();
}

function bringIntoSight() {
  const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
  const [stage, dock, wanted] = [".stage", ".dock", ".word[aria-current], .hint"].map(box);
  if (!wanted) return;
  const ceiling = wanted.left < stage.right ? stage.bottom : 0;
  if (wanted.top < ceiling) scrollBy({ top: wanted.top - ceiling - 8 });
  else if (wanted.bottom > dock.top) scrollBy({ top: wanted.bottom - dock.top + 8 });
}

function settleIn() {
  sessionStorage.setItem("last answer", location.href);
  const next = document.querySelector("#view")?.dataset.next;
  if (next) new Image().src = next;
}

document.addEventListener("click", (event) => {
  if (event.target.closest("a[href='#own-word']")) {
    event.preventDefault();
    document.querySelector("#own-word").open = true;
    document.querySelector("#own-word input").focus();
  }
  const link = event.target.closest("a[data-swap]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  follow(link);
});

document.addEventListener("submit", (event) => {
  if ("swap" in event.target.dataset) submit(event, { arrived: swapFor(event.target) });
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches(".played-word")) return;
  target.form.querySelectorAll("[role=radiogroup]").forEach((tile, place) => {
    for (const face of tile.querySelectorAll("b")) face.textContent = target.value[place] ?? "";
  });
});

document.addEventListener("focusin", ({ target }) => target.matches(".played-word") && target.select());

document.addEventListener("keydown", (event) => {
  const id = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  if (id && !event.altKey && !event.metaKey && !event.target.matches("input")) follow(document.getElementById(id));
});

document.addEventListener("touchstart", ({ touches }) => {
  const stage = document.querySelector(".stage").getBoundingClientRect();
  const { clientX: x, clientY: y } = touches[0];
  const onBoard = x < stage.right && stage.top < y && y < stage.bottom && document.querySelector(".stepper");
  touchStart = onBoard && touches.length === 1 && visualViewport.scale <= 1.01 ? touches[0] : null;
});

document.addEventListener("touchend", ({ changedTouches: [end] }) => {
  if (!touchStart) return;
  const [across, down] = [end.clientX - touchStart.clientX, end.clientY - touchStart.clientY];
  if (Math.abs(across) > Math.max(SWIPE_PIXELS, 2 * Math.abs(down))) {
    follow(document.getElementById(across < 0 ? "next" : "previous"));
  }
});

window.addEventListener("load", settleIn);
