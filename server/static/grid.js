// The form's grid of cells. A cell outside its size is only hidden, so shrinking it loses nothing.

const form = document.querySelector("#puzzle");
const rows = form.querySelector(".rows");
const SCORED = /^(?<letters>.*?)(?<blank>\*?)(?<value>\d{0,2}?)\+?(?<bonus>[234][LW])?$/;

export const size = () => [rows.querySelectorAll(".row:not([hidden])").length, Number(form.elements.width.value)];
export const allCells = () => [...rows.querySelectorAll("input")];
export const placeOf = (cell) => cell.id.split("-").slice(1).map(Number);
const pictured = String(size());

export function cellAt(row, column) {
  const cell = document.getElementById(`cell-${row}-${column}`);
  return cell && !cell.disabled ? cell : null;
}

export function resize(height, width) {
  const copyOf = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
  while (rows.children.length < height) rows.append(copyOf("new-row"));
  [...rows.children].forEach((row, r) => {
    const cells = row.querySelector(".cells");
    for (let c = cells.children.length; c < width; c++) {
      const names = { name: "cell", id: `cell-${r}-${c}`, ariaLabel: `Row ${r + 1}, column ${c + 1}` };
      write(cells.appendChild(Object.assign(copyOf("new-cell"), names)), "");
    }
    [...cells.children].forEach((cell, c) => (cell.hidden = cell.disabled = r >= height || c >= width));
    row.hidden = r >= height;
    row.dataset.number = r + 1;
  });
  form.elements.width.value = width;
  const board = rows.parentElement;
  board.hidden = !height || !width;
  board.classList.toggle("narrow", width <= 6);
  board.classList.toggle("numbered", width > 10);
  form.classList.toggle("resized", String([height, width]) !== pictured);
}

// A tile as a text puzzle writes it, in its parts: E*4+2W.
export function partsOf(tile) {
  return { ...SCORED.exec(tile.toUpperCase()).groups };
}

export function tileOf({ letters = "", blank = "", value = "", bonus = "" }) {
  return letters ? letters + blank + value + (bonus && `+${bonus}`) : bonus;
}

export function write(cell, tile) {
  if (cell.value !== tile) cell.value = tile;
  cell.dataset.tile = tile;
  cell.dataset.bonus = partsOf(tile).bonus ?? "";
  cell.dataset.length = Math.min(4, tile.length);
  cell.classList.toggle("square", tile === cell.dataset.bonus);
  cell.classList.toggle("hole", tile === "." || tile === "#");
}

// The player has looked at it, and said what it is.
export function settle(cell, tile) {
  write(cell, tile);
  cell.classList.remove("doubtful");
  cell.removeAttribute("aria-invalid");
  for (const pick of form.querySelectorAll(`[data-cell="${cell.id}"]`)) pick.checked = pick.dataset.tile === tile;
}
