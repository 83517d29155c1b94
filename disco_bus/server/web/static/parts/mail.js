// Fleet's panel of mail to the operator, newest first.

import { firstOf, post } from "../lib/api.js";
import { html, useRef } from "../lib/html.js";
import { useSteadyRows } from "../lib/steady.js";
import { isQuestion } from "../lib/words.js";
import { Action } from "./actions.js";
import { Badge, Empty } from "./basics.js";
import { MessageLink, openMessage } from "./message.js";

export const mail = { name: "mail", title: "Your mail", first: 3, load, Panel };

async function load(length) {
  const { items, more } = await firstOf("inbox", "messages", { filter: "all" }, length, (message) => !isQuestion(message)); // Those have cards.
  return { rows: items.map((message) => ({ key: `mail ${message.id}`, message })), more };
}

function Panel({ data }) {
  const list = useRef();
  const rows = useSteadyRows(data.rows, list);
  if (rows.length === 0) return html`<${Empty}>Notes and answers to you appear here.<//>`;
  return html`<ol class="rows" ref=${list}>${rows.map(({ key, message }) => html`<${Letter} key=${key} row=${key} message=${message} />`)}</ol>`;
}

function Letter({ row, message }) {
  const unread = message.state === "DELIVERED";
  const badge = html`<${Badge} word=${message.outcome ?? message.kind} />${unread && html`<${Badge} word="new" shade="accent" />`}`;
  async function read() {
    openMessage(message);
    if (unread) await post("ping_read", { id: message.id });
  }
  return html`<li class="letter" data-row=${row}><${MessageLink} message=${message} badge=${badge} /><${Action} run=${read}>Read<//></li>`;
}
