// Telling the player that the server is at work, or that something failed.

let toastTimer;

export function setBusy(busy) {
  document.body.classList.toggle("waiting", busy);
}

export function toast(message) {
  const element = document.querySelector(".toast");
  element.textContent = message;
  element.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.hidden = true), 6000);
}
