// Small pieces that every view uses.

import { html, useRef } from "../lib/html.js";
import { log } from "../lib/live.js";
import { hasSelection, useSecondLook } from "../lib/steady.js";
import { clock } from "../lib/times.js";
import { tone } from "../lib/words.js";

export const Badge = ({ word, shade = tone(word) }) => html`<span class="badge ${shade}">${word.replace("_", " ")}</span>`;

export const Clock = ({ at }) => html`<time datetime=${at} title=${at}>${clock(at)}</time>`;

export const Parties = ({ message, to = message.to }) =>
  html`<span class="parties"><span class="name">${message.from}</span> → <span class="name">${to}</span></span>`;

export const Empty = ({ children }) => html`<p class="empty">${children}</p>`;

export const Field = ({ label, children }) => html`<label><span>${label}</span>${children}</label>`;

export const Alert = ({ children }) => html`<p class="problem" role="alert">${children}</p>`;

/** What went wrong with a `useLoad`. Over data that is already shown it floats, so that no row moves. */
export function Problem({ of: { data, error, reload } }) {
  if (!error || (data && log.value.error)) return null; // The header tells of a lost connection.
  return html`<p class="problem ${data ? "floating" : ""}" role="alert">${error.message} <button onClick=${reload}>Try again</button></p>`;
}

/** Text that changes by itself, as an age does. It waits while it is selected, since a change would clear the selection. */
export function Changing({ text }) {
  const [element, shown] = [useRef(), useRef()];
  if (!hasSelection(element.current)) shown.current = text;
  useSecondLook(shown.current !== text);
  return html`<span ref=${element}>${shown.current}</span>`;
}
