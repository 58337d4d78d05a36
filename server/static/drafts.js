// What was typed into a form, kept in this tab through a reload or a visit to another page.

const address = () => `draft ${location.pathname}${location.search}`;
const isTicked = (input) => input.type === "checkbox";
const keyOf = (input) => input.id || (isTicked(input) ? `${input.name} ${input.value}` : input.name);
const inputsOf = (form) => [...form.elements].filter((input) => input.name && !input.matches("button, [type=radio]"));

export function valuesOf(form) {
  return Object.fromEntries(inputsOf(form).map((input) => [keyOf(input), isTicked(input) ? input.checked : input.value]));
}

export function fillIn(form, values) {
  for (const input of inputsOf(form)) input[isTicked(input) ? "checked" : "value"] = values[keyOf(input)] ?? "";
}

export function keepDraft(form, { sent = false } = {}) {
  sessionStorage.setItem(address(), JSON.stringify({ values: valuesOf(form), sent }));
}

export const dropDraft = () => sessionStorage.removeItem(address());

// One that was sent comes again with Back, but a fresh visit is for a new puzzle.
export function keptDraft() {
  const kept = JSON.parse(sessionStorage.getItem(address()));
  const fresh = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  return kept && !(kept.sent && fresh) ? kept.values : null;
}
