// The one dialog, and the toast.

import { newKey } from "../lib/api.js";
import { html, useLayoutEffect, useRef, useState } from "../lib/html.js";
import { shared, useShared } from "../lib/shared.js";
import { Alert } from "./basics.js";

const TOAST_MS = 8000;
const SETTLING_MS = 500;
const [dialog, notice] = [shared(null), shared(null)];

/** It takes the place of any other. Its `key` is also that of the call that it makes. */
export const openDialog = (content) => dialog.set({ content, key: newKey() });
export const closeDialog = () => dialog.set(null);
addEventListener("hashchange", closeDialog);

export function toast(text) {
  const shown = { text };
  notice.set(shown);
  setTimeout(() => notice.value === shown && notice.set(null), TOAST_MS);
}

export function Overlays() {
  const [open, shown] = [useShared(dialog), useShared(notice)];
  useLayoutEffect(() => () => (closeDialog(), notice.set(null)), []);
  return html`${open && html`<${Dialog} key=${open.key} open=${open} />`}<p id="toast" role="status">${shown?.text}</p>`;
}

function Dialog({ open }) {
  const element = useRef();
  const [settled, setSettled] = useState(false); // The second tap of the pair that opened it must not press anything in it.
  useLayoutEffect(() => {
    const shown = element.current;
    shown.showModal();
    setTimeout(() => setSettled(true), SETTLING_MS);
    return () => shown.close();
  }, []);
  const onClose = () => dialog.value === open && closeDialog();
  return html`<dialog ref=${element} class=${settled ? "" : "settling"} aria-labelledby="dialog-title" onClose=${onClose}>${open.content}</dialog>`;
}

export const Title = ({ children }) => html`<h2 id="dialog-title">${children}</h2>`;

export const Close = () => html`<button type="button" onClick=${closeDialog}>Close</button>`;

/** A dialog's form. `submit(fields, key)` gives the toast. After an error it stays, with what was typed and the same key. */
export function Form({ verb, submit, ready = true, children }) {
  const [open, busy] = [useRef(dialog.value).current, useRef(false)];
  const [error, setError] = useState(null);
  async function onSubmit(event) {
    event.preventDefault();
    if (busy.current || !ready) return;
    busy.current = true;
    try {
      toast(await submit(Object.fromEntries(new FormData(event.target)), open.key));
      if (dialog.value === open) closeDialog();
    } catch (refusal) {
      busy.current = false;
      if (dialog.value === open) setError(refusal);
      else toast(refusal.message);
    }
  }
  return html`<form onSubmit=${onSubmit}>
    ${children}${error && html`<${Alert}>${error.message}<//>`}
    <div class="actions"><button class="primary" disabled=${!ready}>${verb}</button><${Close} /></div>
  </form>`;
}
