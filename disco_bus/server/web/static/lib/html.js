// Templates. A string only ever becomes a text node, so others' words cannot become markup.

import htm from "../vendor/htm.js";
import { Component, h } from "../vendor/preact.js";

export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";

// Controls and direction overrides could hide or disguise text. Direction marks and isolates are part of writing.
const UNSAFE = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\u202d\u202e]/g;

function safe(child) {
  if (Array.isArray(child)) return child.map(safe);
  if (typeof child !== "string") return child;
  let open = 0; // An isolate that is not paired would reorder the words around it.
  const paired = child.replace(/[\u2066-\u2069]/g, (mark) => (mark !== "\u2069" ? (open++, mark) : open ? (open--, mark) : ""));
  return paired.replace(UNSAFE, "\ufffd") + "\u2069".repeat(open);
}

export const html = htm.bind((type, properties, ...children) => h(type, properties, ...safe(children)));

/** A component that is drawn again only when one of its properties changes, for the rows of long lists. */
export const memo = (draw) =>
  class extends Component {
    shouldComponentUpdate(next) {
      return Object.keys(next).some((name) => next[name] !== this.props[name]);
    }
    render(properties) {
      return draw(properties);
    }
  };
