// What a message holds. Whatever shows a message in full uses `Contents`.

import { html, memo } from "../lib/html.js";
import { indented, STRING } from "../lib/json.js";
import { condition } from "../lib/words.js";
import { Badge, Clock, Parties } from "./basics.js";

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
  <${Body} json=${message.json} />
  <${ErrorText} text=${message.error_text} />`;

export function download({ tracking_id: name, body, json }) {
  const isText = typeof body === "string";
  const href = URL.createObjectURL(new Blob([isText ? body : json], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.${isText ? "txt" : "json"}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
