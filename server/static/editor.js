// Typing on the grid: one key fills a cell and moves on, and the keys above the keyboard give the rest.

const form = document.querySelector("#puzzle");
const cells = [...form.querySelectorAll(".cells input")];
const width = Number(form.elements.width.value);
const keys = form.querySelector(".keys");
const severalKey = keys.querySelector("[data-several]");
const ONE_TILE = /^[\p{L}.#?_ ]$/u;

let current = null;
let several = false;
let afterQ = null; // on a Boggle board, the cell that a U would join

function setSeveral(on) {
  several = on;
  severalKey.setAttribute("aria-pressed", on);
}

function paint(cell) {
  cell.classList.toggle("hole", cell.value === "." || cell.value === "#");
  cell.classList.toggle("long", cell.value.length > 2);
}

function write(cell, text) {
  if (cell.value !== text) cell.value = text;
  cell.classList.remove("doubtful");
  cell.removeAttribute("aria-invalid");
  paint(cell);
  for (const pick of form.querySelectorAll(`[data-cell="${cell.id}"]`)) pick.checked = pick.dataset.tile === text;
}

function move(cell, by) {
  const next = cells[cells.indexOf(cell) + by];
  if (next) next.focus();
  else cell.select();
}

// After a cell that needed checking comes the next such cell; after any other, its neighbour.
function fill(cell, text) {
  const needsChecking = ".doubtful, [aria-invalid]";
  const checking = cell.matches(needsChecking);
  write(cell, text);
  const next = checking && cells.find((other) => other.matches(needsChecking));
  if (next) next.focus();
  else move(cell, checking ? 0 : 1);
}

function onInput(cell, event) {
  const typed = (event.data ?? "").toUpperCase();
  const joined = afterQ;
  afterQ = null;
  if (several || !ONE_TILE.test(typed)) return write(cell, cell.value);
  if (joined && typed === "U") {
    cell.value = cell.dataset.before;
    cell.select();
    return write(joined, "QU");
  }
  fill(cell, typed.replace(/[ _]/, "").replace("#", "."));
  if (typed === "Q" && form.elements.game.value === "boggle") afterQ = cell;
}

function onKey(cell, event) {
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  const backing = event.key === "Backspace" && !cell.value;
  if (event.key === "Enter" && (several || cell !== cells.at(-1))) fill(cell, cell.value);
  else if (backing || (by && !several)) move(cell, by ?? -1);
  else return;
  afterQ = null;
  event.preventDefault();
}

// Pasted rows fill the grid from this cell, each line a row; a tile's few letters stay in it.
function onPaste(cell, event) {
  const text = event.clipboardData.getData("text").trim().toUpperCase();
  if (several || text.length <= 2) return;
  event.preventDefault();
  text.split(/\s*\n\s*/).forEach((line, row) => {
    const tiles = /[\s,;]/.test(line) ? line.split(/[\s,;]+/) : [...line];
    tiles.forEach((tile, column) => {
      const target = cells[cells.indexOf(cell) + row * width + column];
      if (target) write(target, tile);
    });
  });
}

function onFocus(cell) {
  current = cell;
  cell.dataset.before = cell.value;
  cell.select();
  setSeveral(false);
  const choices = (cell.dataset.choices?.split(" ") ?? []).filter((choice) => choice !== cell.value && choice !== ".");
  keys.querySelector(".choices").replaceChildren(...choices.slice(0, 3).map(choiceKey));
  keys.hidden = false;
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function choiceKey(tile) {
  const key = Object.assign(document.createElement("button"), { type: "button", className: "chip", textContent: tile });
  key.dataset.tile = tile;
  return key;
}

for (const [type, handle] of Object.entries({ input: onInput, keydown: onKey, paste: onPaste, focusin: onFocus })) {
  form.querySelector(".board")?.addEventListener(type, (event) => {
    if (event.target.name === "cell") handle(event.target, event);
  });
}
form.addEventListener("pointerdown", () => (afterQ = null));
form.addEventListener("focusin", ({ target }) => {
  if (target.name !== "cell" && !target.closest(".dock")) keys.hidden = true;
});
form.addEventListener("click", ({ target }) => {
  if (target.dataset.cell) write(document.getElementById(target.dataset.cell), target.dataset.tile);
});

keys.addEventListener("mousedown", (event) => event.preventDefault()); // or the keyboard would close
keys.addEventListener("click", ({ target }) => {
  if (target.dataset.tile) return fill(current, target.dataset.tile);
  if (target !== severalKey) return;
  if (several) return fill(current, current.value);
  current.focus();
  current.setSelectionRange(current.value.length, current.value.length);
  setSeveral(true);
});

// An iPhone's keyboard covers the foot of the page instead of shortening it.
for (const type of ["resize", "scroll"]) {
  visualViewport.addEventListener(type, () => {
    const covered = innerHeight - visualViewport.height - visualViewport.offsetTop;
    form.style.setProperty("--keyboard", `${visualViewport.scale > 1.01 ? 0 : Math.max(0, covered)}px`);
  });
}

cells.forEach(paint);
(form.querySelector("[aria-invalid]") ?? (cells.every((cell) => !cell.value) ? cells[0] : null))?.focus();
