// What a message holds. Whatever shows a message in full uses `Contents`.

import { spent } from "../lib/amounts.js";
import { html, memo, useState } from "../lib/html.js";
import { indented, STRING } from "../lib/json.js";
import { condition, linkToId } from "../lib/words.js";
import { Badge, Clock, Parties } from "./basics.js";
import { Files, save } from "./files.js";
import { summaryIn } from "./rounds.js";

const INPUTS_OPEN = 3;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufefc]/;

/** `json` is the body's text, from `wholeMessage`. */
export const Body = memo(({ json }) => {
  if (json === "null") return null;
  if (json.startsWith('"')) return html`<pre class="prose" tabindex="0">${JSON.parse(json)}</pre>`;
  const text = indented(json);
  // Set apart, or a right-to-left key and its value would change places.
  const parts = RIGHT_TO_LEFT.test(text) ? text.split(new RegExp(`(${STRING.source})`)) : [text];
  return html`<pre tabindex="0">${parts.map((part) => (RIGHT_TO_LEFT.test(part) ? html`<bdi>${part}</bdi>` : part))}</pre>`;
});

export const ErrorText = ({ text }) => text && html`<pre class="error-text" tabindex="0">${text}</pre>`;

export const Contents = ({ message }) => html`
  <div class="line">
    <${Badge} word=${condition(message)} />${message.flags.map((flag) => html`<${Badge} word=${flag} shade="warn" />`)}
    <${Parties} message=${message} /><${Clock} at=${message.created_at} />
  </div>
  ${spent(message.usage) && html`<p class="muted">Cost: ${spent(message.usage)}</p>`}
  ${message.written_at && html`<p class="muted">Written at <${Clock} at=${message.written_at} />, and kept in an outbox</p>`}
  ${message.schedule && html`<p class="muted">From the schedule ${message.schedule}, for <${Clock} at=${message.scheduled_for} /></p>`}
  ${condition(message) === "delayed" && html`<p class="muted">To be offered at <${Clock} at=${message.available_at} /></p>`}
  ${message.after && !message.inputs && html`<p class="muted">After ${message.after.map((id) => html`<a href=${linkToId(id)}>${id}</a> `)}</p>`}
  <${Body} json=${summaryIn(message.body) ? JSON.stringify(message.body.summary) : message.json} />
  <${Files} files=${message.files} />
  ${message.inputs?.map((input, index) => html`<${Input} key=${input.id} input=${input} atFirst=${index < INPUTS_OPEN} />`)}
  <${ErrorText} text=${message.error_text} />`;

/** Drawn only once it is opened, since a step may have a hundred. */
function Input({ input, atFirst }) {
  const [open, setOpen] = useState(atFirst);
  return html`<details class="input" open=${open} onToggle=${(event) => setOpen(event.target.open)}>
    <summary>Input <${Badge} word=${input.outcome} /> <bdi class="subject">${input.subject}</bdi></summary>
    ${open && html`<a href=${linkToId(input.id)}>Request ${input.id}, to ${input.from}</a><${Body} json=${input.json} /><${Files} files=${input.files} />`}
  </details>`;
}

export function download({ tracking_id: name, body, json }) {
  const isText = typeof body === "string";
  save(`${name}.${isText ? "txt" : "json"}`, isText ? body : json);
}
