// Keeping things in sight on a small screen.

// Of something taller than the room that there is, the start.
export function bringIntoSight(element) {
  const room = Math.min(innerHeight, ...[".sheet", ".beside"].map((part) => element.closest(part)?.clientHeight || Infinity));
  element.scrollIntoView({ block: element.offsetHeight > room - 12 ? "start" : "nearest", inline: "nearest" });
}

// A browser leaves it where it is if any of it shows.
function showFocus() {
  const focused = document.activeElement;
  if (focused === document.body || focused.closest(".dock")) return;
  bringIntoSight(focused.matches(".unseen") ? focused.parentElement : focused);
}

document.addEventListener("focusin", ({ target }) => target.matches(":active") || showFocus()); // what is pressed must not move
document.addEventListener("toggle", ({ target }) => target.matches("[open]:has(summary:focus)") && bringIntoSight(target), true);
window.addEventListener("resize", () => document.activeElement.matches("input, textarea") && showFocus()); // a keyboard
