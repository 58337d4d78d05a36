// Asking the server without leaving the page, so that a failure loses nothing and can be tried again.

const PAGE_SECONDS = 15;
const SOLVE_SECONDS = 40; // a search of ten, behind a full queue
const SLOWEST_BYTES_A_SECOND = 20_000;
const CANCELLED = "cancelled";

const failure = document.querySelector(".failure");
const retryButton = failure.querySelector("#retry");
let pending = null;

export function fail(message, retry) {
  failure.querySelector("p").textContent = message;
  Object.assign(retryButton, { hidden: !retry, onclick: retry });
  failure.hidden = false;
}

export function checkPictures() {
  const broken = [...document.querySelectorAll("#view, .marking img")].filter((image) => image.complete && !image.naturalWidth);
  if (!broken.length) return;
  fail("The picture could not be loaded.", () => {
    failure.hidden = true;
    for (const image of broken) image.src = image.getAttribute("src");
  });
}

// One request at a time: a tap that comes meanwhile was meant for a page that is about to go.
// `arrived` gets the reply's address and its page, and `refused` the page of a refusal.
export async function ask(url, options = {}) {
  const { body, seconds = 0, arrived = leaveFor, refused, again = () => ask(url, options) } = options;
  if (pending) return;
  const request = (pending = new AbortController());
  const timer = setTimeout(() => request.abort(), 1000 * (seconds + patience(body)));
  const ended = new Promise((_, reject) => request.signal.addEventListener("abort", reject));

  async function exchange() {
    const response = await fetch(url, { method: body ? "POST" : "GET", body, signal: request.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.ok || response.redirected) return arrived(response.url, page, request.signal);
    const said = page.querySelector("main [role=alert]")?.textContent.trim();
    fail(said ?? `The server did not answer (error ${response.status}).`, response.status >= 429 ? again : null);
    refused?.(page);
  }

  failure.hidden = true;
  document.body.classList.add("waiting");
  try {
    await Promise.race([exchange(), ended]);
  } catch {
    if (!request.signal.aborted) fail("The server cannot be reached. Check your connection, and that it is running.", again);
    else if (request.signal.reason !== CANCELLED) fail("The server is taking too long.", again);
  } finally {
    clearTimeout(timer);
    document.body.classList.remove("waiting");
    pending = null;
  }
}

// The request lasts until the page has gone, so that this wait has a time-out too.
export function leaveFor(url) {
  location.assign(url);
  return new Promise(() => {});
}

export function submit(event, options = {}) {
  const form = event.target;
  event.preventDefault();
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  const fields = new FormData(form);
  if (event.submitter?.name) fields.append(event.submitter.name, event.submitter.value);
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
  const url = event.submitter?.getAttribute("formaction") ?? form.action;
  const again = () => form.requestSubmit(event.submitter); // with whatever has been typed since
  ask(url, { body, seconds: Number(form.dataset.seconds ?? 0), again, ...options });
}

function patience(body) {
  const bytes = body ? [...body.values()].reduce((sum, value) => sum + (value.size ?? 0), 0) : 0;
  return (body ? SOLVE_SECONDS : PAGE_SECONDS) + bytes / SLOWEST_BYTES_A_SECOND;
}

const cancel = () => pending?.abort(CANCELLED);
document.querySelector("#cancel").addEventListener("click", () => (cancel(), window.stop()));
window.addEventListener("pagehide", cancel);
document.addEventListener("error", checkPictures, true);
checkPictures();
failure.querySelector("#dismiss").addEventListener("click", () => (failure.hidden = true));
document.addEventListener("input", () => (failure.hidden ||= retryButton.hidden));
