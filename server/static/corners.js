// Dragging the four corners, with the grid that they make drawn over the screenshot. Places are in percent.
import { fillIn, keepDraft, keptDraft } from "./drafts.js";

const form = document.querySelector("#corners");
const area = form.querySelector(".marking");
const handles = [...area.querySelectorAll(".handle")];
const fields = handles.map((_, index) => [form.elements[`x${index}`], form.elements[`y${index}`]]);
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE_PERCENT = 0.4;

const corner = (index) => fields[index].map((field) => Number(field.value));

function place(index, point) {
  point.forEach((value, axis) => (fields[index][axis].value = Math.min(100, Math.max(0, value)).toFixed(2)));
  changed();
}

function changed() {
  keepDraft(form);
  draw();
}

function pointOf(event) {
  const box = area.getBoundingClientRect();
  return [(100 * (event.clientX - box.left)) / box.width, (100 * (event.clientY - box.top)) / box.height];
}

// The perspective that takes the unit square's corners to these, as the server's reading will.
function perspective([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2) || 1;
  const g = (skewX * (y3 - y2) - (x3 - x2) * skewY) / determinant;
  const h = ((x1 - x2) * skewY - skewX * (y1 - y2)) / determinant;
  return (u, v) => {
    const depth = g * u + h * v + 1 || 1;
    return [
      ((x1 - x0 + g * x1) * u + (x3 - x0 + h * x3) * v + x0) / depth,
      ((y1 - y0 + g * y1) * u + (y3 - y0 + h * y3) * v + y0) / depth,
    ];
  };
}

// Where the lines between and around so many cells lie, if the outer cells' middles are at 0 and 1.
function edges(field) {
  const count = Math.min(Number(field.max), Math.max(2, Math.floor(field.value)));
  return Array.from({ length: count + 1 }, (_, index) => (index - 0.5) / (count - 1));
}

function draw() {
  const corners = handles.map((_, index) => corner(index));
  corners.forEach(([x, y], index) => Object.assign(handles[index].style, { left: `${x}%`, top: `${y}%` }));
  const at = perspective(corners);
  const [across, down] = [edges(form.elements.columns), edges(form.elements.rows)];
  const lines = [
    ...across.map((u) => `M${at(u, down[0])}L${at(u, down.at(-1))}`),
    ...down.map((v) => `M${at(across[0], v)}L${at(across.at(-1), v)}`),
  ];
  for (const path of area.querySelectorAll("path")) path.setAttribute("d", lines.join(""));
}

handles.forEach((handle, index) => {
  let grip; // the ring keeps its distance from the finger, so that it can be held by its edge and seen
  handle.addEventListener("pointerdown", (event) => {
    grip = pointOf(event).map((value, axis) => value - corner(index)[axis]);
    handle.setPointerCapture(event.pointerId);
  });
  handle.addEventListener("pointermove", (event) => {
    if (handle.hasPointerCapture(event.pointerId)) place(index, pointOf(event).map((v, axis) => v - grip[axis]));
  });
  handle.addEventListener("keydown", (event) => {
    if (!NUDGES[event.key]) return;
    event.preventDefault();
    place(index, corner(index).map((value, axis) => value + NUDGE_PERCENT * NUDGES[event.key][axis]));
  });
});

area.querySelector("img").addEventListener("click", (event) => {
  const distances = handles.map((handle) => {
    const box = handle.getBoundingClientRect();
    return Math.hypot(box.x + box.width / 2 - event.clientX, box.y + box.height / 2 - event.clientY);
  });
  place(distances.indexOf(Math.min(...distances)), pointOf(event));
});

form.addEventListener("input", changed);
const kept = keptDraft();
if (kept) fillIn(form, kept);
draw();
