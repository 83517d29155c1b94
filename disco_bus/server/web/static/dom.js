// Building the page. A string only ever becomes a text node, so others' words cannot become markup.

// Controls and bidi overrides could hide or reorder text.
const UNSAFE = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

/** `h("a.row", {href}, "text", child)`. Properties that start with `--` set CSS variables. */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  const shown = children.flat(Infinity).filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : `${child}`.replace(UNSAFE, "\ufffd"))));
  return element;
}

/** Like `fill`, for a live redraw: whatever had the keyboard's focus, by its `data-key`, keeps it. */
export function redraw(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  fill(element, ...children);
  if (key) [...element.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key)?.focus({ preventScroll: true });
}

export const empty = (...words) => h("p.empty", null, words);

export const field = (label, input) => h("label", null, h("span", null, label), input);

export const options = (values) => values.map((value) => h("option", { value }, value || "any"));

export function problem(error, tryAgain) {
  return h("p.problem", { role: "alert" }, error.message, " ", tryAgain && h("button", { onclick: tryAgain }, "Try again"));
}

let toastTimer;
export function toast(text) {
  const element = fill(document.querySelector("#toast"), text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(element), 6000);
}
