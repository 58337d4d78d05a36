// Typing on the grid: one key fills a cell and moves along its row, and the keys above the keyboard give the rest.
import { cellAt, partsOf, placeOf, resize, settle, size, tileOf } from "./grid.js";

const form = document.querySelector("#puzzle");
const [tileKeys, scoreKeys] = [form.querySelector(".keys.tiles"), form.querySelector(".keys.scores")];
const severalKey = tileKeys.querySelector("[data-several]");
const ONE_TILE = /^[\p{L}.#?_ ]$/u;
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

let current = null;
let several = false;
let digitBefore = "";
let justFilled = null; // what is typed next may belong to it: the U of QU, a value, or Enter for its row

const game = () => form.elements.game.selectedOptions[0].dataset;
const changed = (cell) => cell.dispatchEvent(new Event("change", { bubbles: true }));

function setSeveral(on) {
  several = on || "long" in game();
  severalKey.setAttribute("aria-pressed", several);
}

// At a row's end it goes on only to an empty cell, so that a letter too many spoils no other row.
function fill(cell, tile) {
  settle(cell, tile);
  const [row, column] = placeOf(cell);
  const below = cellAt(row + 1, 0);
  (cellAt(row, column + 1) ?? (below?.value === "" ? below : cell)).focus();
  setSeveral(false);
  current.select();
  justFilled = cell;
}

function amend(cell, change) {
  const parts = partsOf(cell.dataset.tile);
  settle(cell, tileOf({ ...parts, ...change(parts) }));
  current.select();
}

function onInput(cell, event) {
  const typed = (event.data ?? "").toUpperCase();
  const [before, last] = [partsOf(cell.dataset.tile), justFilled];
  const scoring = "scored" in game() && /^[\d*]$/.test(typed);
  justFilled = null;
  if ("long" in game() && /[\s,]/.test(cell.value)) return fill(cell, cell.value.replace(/[\s,]/g, ""));
  if (several || !(scoring || ONE_TILE.test(typed))) return settle(cell, cell.value);
  cell.value = cell.dataset.tile;

  if (scoring) {
    const value = (last ? digitBefore : "") + typed;
    justFilled = last ?? cell;
    amend(justFilled, () => (typed === "*" ? { blank: typed } : { value }));
  } else if (last && game().joined.split(" ").includes(partsOf(last.dataset.tile).letters + typed)) {
    amend(last, ({ letters }) => ({ letters: letters + typed }));
    justFilled = last;
  } else {
    const letters = typed.replace(/[ _]/, "").replace("#", ".");
    // A corrected letter keeps its value and bonus, and a skipped square its bonus.
    const kept = /\p{L}/u.test(letters) ? Boolean(before.letters) : !letters && !before.letters;
    fill(cell, kept ? tileOf({ ...before, letters }) : letters);
  }
  digitBefore = /\d/.test(typed) ? typed : "";
}

function onKey(cell, event) {
  const [row, column] = placeOf(cell);
  const [down, across] = ARROWS[event.key] ?? [];
  if (event.key === "Enter" && several) fill(cell, cell.value);
  else if (event.key === "Enter") {
    const [typedRow] = placeOf(justFilled ?? cell);
    (cellAt(typedRow + 1, 0) ?? form.querySelector("#solve")).focus();
    justFilled = null;
  } else if (event.key === "Backspace" && !cell.value) {
    (cellAt(row, column - 1) ?? cellAt(row - 1, size()[1] - 1))?.focus();
  } else if (down !== undefined && (!several || down)) cellAt(row + down, column + across)?.focus();
  else return;
  event.preventDefault();
}

// Each pasted line is a row, and the grid grows to hold them. One line runs on; a tile's few letters stay in it.
function onPaste(cell, event) {
  const text = event.clipboardData.getData("text").trim().toUpperCase();
  if (several ? !/[\s,;]/.test(text) : text.length <= 2) return;
  event.preventDefault();
  const lines = text.split(/\s*\n\s*/).map((line) => (/[\s,;]/.test(line) ? line.split(/[\s,;]+/) : [...line]));
  const [[top, left], [height, width]] = [placeOf(cell), size()];
  const places = (row, column) =>
    lines.length > 1 ? [top + row, left + column] : [top + Math.floor((left + column) / width), (left + column) % width];
  const tiles = lines.flatMap((line, row) => line.map((tile, column) => [...places(row, column), tile]));
  const fitting = (axis, side) => Math.min(form.elements.rows.max, tiles.reduce((most, t) => Math.max(most, t[axis] + 1), side));
  resize((form.elements.rows.value = fitting(0, height)), (form.elements.columns.value = fitting(1, width)));
  for (const [row, column, tile] of tiles) if (cellAt(row, column)) settle(cellAt(row, column), tile);
  changed(cell);
}

function onFocus(cell) {
  [current, justFilled] = [cell, null];
  cell.select();
  setSeveral(false);
  const choices = (cell.dataset.choices?.split(" ") ?? []).filter((choice) => ![cell.value, ".", "_"].includes(choice));
  tileKeys.querySelector(".choices").replaceChildren(...choices.slice(0, 3).map(choiceKey));
  [tileKeys.hidden, scoreKeys.hidden] = [false, !("scored" in game())];
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function choiceKey(tile) {
  const key = Object.assign(document.createElement("button"), { type: "button", className: "chip", textContent: tile });
  key.dataset.choice = tile;
  return key;
}

function onOwnKey({ dataset: key }) {
  const cell = current;
  if (key.choice) {
    settle(cell, key.choice);
    (form.querySelector(".doubtful:enabled") ?? cell).focus();
  } else if (key.tile) fill(cell, key.tile);
  else if (key.bonus) amend(cell, ({ bonus }) => ({ bonus: bonus === key.bonus ? "" : key.bonus }));
  else if ("blank" in key) amend(cell, ({ blank }) => ({ blank: blank ? "" : "*" }));
  else if ("several" in key && several) fill(cell, cell.value);
  else if ("several" in key) {
    cell.focus();
    cell.setSelectionRange(cell.value.length, cell.value.length);
    setSeveral(true);
  }
  changed(cell);
}

const board = form.querySelector(".board");
for (const [type, handle] of Object.entries({ input: onInput, keydown: onKey, paste: onPaste, focusin: onFocus })) {
  board.addEventListener(type, (event) => event.target.name === "cell" && handle(event.target, event));
}
board.addEventListener("pointerdown", () => (justFilled = null));
form.addEventListener("focusin", ({ target }) => {
  if (target.name !== "cell" && !target.closest(".dock")) tileKeys.hidden = scoreKeys.hidden = true;
});
form.querySelector(".dock").addEventListener("mousedown", (event) => {
  if (event.target.closest("[type=button]")) event.preventDefault(); // or the keyboard would close
});
for (const keys of [tileKeys, scoreKeys]) keys.addEventListener("click", ({ target }) => onOwnKey(target));
