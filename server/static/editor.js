// The correction form: its size, its game's fields, undoing, and keeping what was typed.
import { showColours } from "./colours.js";
import { dropDraft, fillIn, keepDraft, keptDraft, valuesOf } from "./drafts.js";
import { allCells, cellAt, resize, settle, write } from "./grid.js";
import { leaveFor, submit } from "./requests.js";
import "./typing.js";

const MOST_UNDONE = 100;
const form = document.querySelector("#puzzle");
const { rows, columns, game } = form.elements;
const undoButton = form.querySelector("#undo");
const earlier = [];
const isEmpty = () => allCells().every((cell) => !cell.value);
const cameEmpty = isEmpty();
let latest;
let lastField = null;

function showGame() {
  const chosen = game.selectedOptions[0].dataset;
  const names = chosen.fields.split(" ");
  for (const field of form.querySelectorAll("[data-field]")) field.hidden = !names.includes(field.dataset.field);
  form.querySelector("span[data-scored]").hidden = !("scored" in chosen);
}

function applySize() {
  if (rows.validity.valid && columns.validity.valid) resize(rows.valueAsNumber, columns.valueAsNumber);
}

function restore(values) {
  const places = Object.keys(values).map((id) => id.match(/^cell-(\d+)-(\d+)$/)).filter(Boolean);
  resize(...[1, 2].map((axis) => places.reduce((most, place) => Math.max(most, Number(place[axis]) + 1), 0)));
  fillIn(form, values);
  applySize();
  for (const cell of allCells()) if (cell.value !== cell.dataset.tile) settle(cell, cell.value);
  showGame();
  showColours();
  if (cellAt(0, 0)) form.querySelector("#optional-board")?.setAttribute("open", "");
}

// A cell's change is one step to undo, and so is all that is typed into another field in one go.
function record(field) {
  const values = valuesOf(form);
  if (JSON.stringify(values) === JSON.stringify(latest)) return;
  if (field !== lastField || field.name === "cell") earlier.push(latest);
  earlier.splice(0, earlier.length - MOST_UNDONE);
  [latest, lastField, undoButton.disabled] = [values, field, false];
  keep();
}

// An empty grid is not worth keeping in place of the one that came with the page.
function keep(options) {
  if (isEmpty() && !cameEmpty) dropDraft();
  else keepDraft(form, options);
}

function onChange({ target }) {
  if (target === rows || target === columns) applySize();
  if (target === game) showGame();
  if (target.dataset.cell) settle(document.getElementById(target.dataset.cell), target.dataset.tile);
  // A field's `change` comes as it loses the focus, and must not replace the tile that is being tapped.
  if (JSON.stringify(valuesOf(form)) !== JSON.stringify(latest)) showColours(target);
  record(target);
}

function markFaults(page) {
  const cells = [...page.querySelectorAll("[aria-invalid]")].map(({ id }) => document.getElementById(id));
  for (const cell of cells) cell?.setAttribute("aria-invalid", "true");
  cells[0]?.focus();
}

form.addEventListener("input", onChange);
form.addEventListener("change", onChange);
form.addEventListener("focusin", () => (lastField = null));
form.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

form.addEventListener("submit", (event) => {
  const sent = event.submitter?.name !== "corners";
  submit(event, { arrived: (url) => (keep({ sent }), leaveFor(url)), refused: markFaults });
});

form.querySelector("#clear").addEventListener("click", ({ target }) => {
  for (const cell of allCells()) settle(cell, "");
  showColours(target);
  record(target);
  cellAt(0, 0)?.focus();
});

undoButton.addEventListener("click", () => {
  restore(earlier.pop());
  [latest, lastField, undoButton.disabled] = [valuesOf(form), null, !earlier.length];
  keep();
});

// An iPhone's keyboard covers the foot of the page instead of shortening it.
for (const type of ["resize", "scroll"]) {
  visualViewport.addEventListener(type, () => {
    const covered = innerHeight - visualViewport.height - visualViewport.offsetTop;
    form.style.setProperty("--keyboard", `${visualViewport.scale > 1.01 ? 0 : Math.max(0, covered)}px`);
  });
}

for (const cell of allCells()) write(cell, cell.value);
const [served, kept] = [valuesOf(form), keptDraft()];
if (kept) restore(kept);
else showColours();
latest = valuesOf(form);
if (JSON.stringify(latest) !== JSON.stringify(served)) undoButton.disabled = !earlier.push(served);
if (location.hash) document.getElementById(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");
else if (isEmpty()) cellAt(0, 0)?.focus();
