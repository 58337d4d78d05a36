// The board's tiles, to be tapped until they have the game's colours. The field's text is still what is sent.
import { cellAt, size } from "./grid.js";

const form = document.querySelector("#puzzle");
const HOLE = ".";
const MOST_BOARDS = 16;
const range = (length) => Array.from({ length }, (_, index) => index);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function letterRows() {
  const [height, width] = size();
  const rows = range(height).map((row) => range(width).map((column) => cellAt(row, column).value.toUpperCase()));
  return rows.slice(0, rows.findLastIndex((row) => row.join("")) + 1);
}

// By row, board and tile. A board that is one of several has none after the row that won it.
function codesOf(field, replies, letters) {
  const typed = field.value.toUpperCase().split(/[\s,;]+/).filter(Boolean).map((row) => row.split("/"));
  const asked = Number(form.elements[field.dataset.layers]?.value) || typed[0]?.length || 1;
  const boards = Math.max(1, Math.min(MOST_BOARDS, asked));
  const won = new Set();
  return letters.map((tiles, row) =>
    range(boards).map((board) => {
      if (won.has(board)) return [];
      const codes = tiles.map((tile, place) => {
        const code = typed[row]?.[board]?.[place];
        return /^[.#]$/.test(tile) ? HOLE : replies.some(([known]) => known === code) ? code : replies[0][0];
      });
      if (boards > 1 && codes.every((code) => code === replies.at(-1)[0])) won.add(board);
      return codes;
    }),
  );
}

const textOf = (codes) => codes.map((row) => row.map((board) => board.join("")).join("/")).join(", ");

function show(field, panel, follow) {
  const [replies, letters] = [JSON.parse(field.dataset.replies), letterRows()];
  const known = [...replies.map(([code]) => code), ..."./,; "];
  // Pasted squares and other spellings are left for the server to read.
  panel.hidden = field.closest("[data-field]").hidden || !letters.length || [...field.value.toUpperCase()].some((sign) => !known.includes(sign));
  if (panel.hidden) return;
  const codes = codesOf(field, replies, letters);
  // Colours that were typed before their letters wait for them.
  const ahead = field.value.split(/[\s,;]+/).filter(Boolean).slice(letters.length);
  const isPlain = ahead.every((row) => [...row].every((code) => code === "/" || code === replies[0][0]));
  if (follow) field.value = [textOf(codes), ...(isPlain ? [] : ahead)].join(", ");

  function tile(row, board, place) {
    const number = replies.findIndex(([code]) => code === codes[row][board][place]);
    if (number < 0) return make("span");
    const [[, label, colour], id] = [replies[number], `colour-${board}-${row}-${place}`];
    const name = `${codes[0].length > 1 ? `Board ${board + 1}, row` : "Row"} ${row + 1}, letter ${place + 1}: ${label}`;
    const button = make("button", { type: "button", id, ariaLabel: name, textContent: letters[row][place] });
    button.append(make("small", { textContent: label }));
    button.style.background = colour;
    button.addEventListener("click", () => {
      codes[row][board][place] = replies[(number + 1) % replies.length][0];
      field.value = textOf(codes);
      button.parentElement.dispatchEvent(new Event("change", { bubbles: true }));
      document.getElementById(id).focus();
    });
    return button;
  }

  const boards = codes[0].flatMap((_, board) => [
    make("small", { textContent: codes[0].length > 1 ? `Board ${board + 1}` : "Tap each tile until it has the game's colour" }),
    ...codes.map((row, r) => {
      const line = make("div");
      line.append(...row[board].map((_, place) => tile(r, board, place)));
      return line;
    }),
  ]);
  panel.replaceChildren(...boards);
}

const panels = [...form.querySelectorAll("[data-replies]")].map((field) => {
  const panel = make("div", { className: "colours", hidden: true });
  field.closest("[data-field]").before(panel);
  return [field, panel];
});

// The text follows the tiles, unless it is what is being typed.
export function showColours(changed) {
  for (const [field, panel] of panels) show(field, panel, Boolean(changed) && changed !== field);
}
