// Follows the answer's links and forms in place, so that stepping neither flashes nor loses the scroll position.
import { ask, checkPictures, submit } from "./requests.js";
import { bringIntoSight } from "./sight.js";

const SWIPE_PIXELS = 50;
const SCROLLERS = [".sheet", ".beside"];
let touchStart;
let stepping = Promise.resolve();

const swapFor = (control) => (url, page, signal) => swap(url, page, signal, "top" in control.dataset);
const news = () => [...document.querySelectorAll("[data-news]")];

function follow(link) {
  return link?.href && ask(link.href, { arrived: swapFor(link) });
}

// Each step waits for the one before, so that none is lost however quickly they come.
function step(id) {
  stepping = stepping.then(() => follow(document.querySelector(`.stepper #${id}`)));
}

async function swap(url, page, signal, toTop) {
  const main = document.adoptNode(page.querySelector("main"));
  const picture = main.querySelector("#view");
  await picture?.decode().catch(() => {}); // so that the word and its picture come together
  signal.throwIfAborted();
  const focused = document.activeElement.id;
  const known = news().map(({ textContent }) => textContent);
  const scrolled = SCROLLERS.map((selector) => document.querySelector(selector).scrollTop);
  document.querySelector("main").replaceWith(main);
  history.replaceState(null, "", url);
  if (!toTop) SCROLLERS.forEach((selector, index) => (main.querySelector(selector).scrollTop = scrolled[index]));

  // What is new comes before the word in hand, which the dock names too.
  const fresh = news().find(({ textContent }) => !known.includes(textContent));
  const wanted = fresh ?? (toTop ? null : main.querySelector(".pinned .word[aria-current]"));
  const control = document.getElementById(focused);
  if (control && (control.closest(".dock") || (!fresh && !toTop))) control.focus();
  if (wanted) bringIntoSight(wanted);
  checkPictures();
  settleIn();
}

function settleIn() {
  sessionStorage.setItem("last answer", location.href);
  const next = document.querySelector("#view")?.dataset.next;
  if (next) new Image().src = next;
}

document.addEventListener("click", (event) => {
  if (event.target.closest("a[href='#own-word']")) {
    event.preventDefault();
    const own = Object.assign(document.querySelector("#own-word"), { open: true });
    bringIntoSight(own);
    own.querySelector("input:not([type=hidden])").focus();
  }
  const link = event.target.closest("a[data-swap]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (link.closest(".stepper")) step(link.id);
  else follow(link);
});

document.addEventListener("submit", (event) => {
  if ("swap" in event.target.dataset) submit(event, { arrived: swapFor(event.target) });
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches(".played-word")) return;
  for (const row of document.querySelectorAll(".reply-tiles")) {
    row.querySelectorAll("[role=radiogroup]").forEach((tile, place) => {
      for (const face of tile.querySelectorAll("b")) face.textContent = target.value[place] ?? "";
    });
  }
});

document.addEventListener("focusin", ({ target }) => target.matches(".played-word") && target.select());

document.addEventListener("keydown", (event) => {
  const id = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  if (!id || event.altKey || event.metaKey || event.target.matches("input, select")) return;
  if (document.querySelector(".stepper") && !event.repeat) step(id); // a key that is held must not run on
  else follow(document.getElementById(id));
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
    step(across < 0 ? "next" : "previous");
  }
});

window.addEventListener("load", settleIn);
