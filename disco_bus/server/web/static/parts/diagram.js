// A stretch of a thread as a sequence diagram: a lane for each agent, and a row for each event.

import { html, memo } from "../lib/html.js";
import { backwards, forwards, recipients } from "../lib/stretch.js";
import { span } from "../lib/times.js";
import { condition, saying, toneOf } from "../lib/words.js";
import { Badge, Clock } from "./basics.js";
import { fileCount } from "./files.js";
import { hasNotes, Notes, openMessage } from "./message.js";

const FITS_A_LANE = 24; // A mark of more characters spreads over the lanes beside its own.

/** A replay has reached the `seq` in `position`, and `chosen` is the one that a link led to. */
export const Diagram = memo(({ entries, position, chosen, fill }) => {
  const events = entries.filter((entry) => !entry.gap);
  const holders = recipients(entries);
  const parties = ({ seq, type, data, message }) => [message.from, ...(type === "reassigned" ? [data.from] : []), holders.get(seq)];
  const lanes = [...new Set(events.flatMap(parties))];
  const lastOf = new Map(events.map((event) => [event.message_id, event]));
  const since = new Map();

  const rows = entries.flatMap((event) => {
    if (event.gap) {
      since.clear();
      return html`<${Gap} key="gap ${event.after}" gap=${event} fill=${fill} />`;
    }
    const { seq, type, data, actor, message_id: id } = event;
    const { message } = lastOf.get(id); // The latest event has the latest view of it.
    const waited = since.has(id) && ["picked_up", "replied"].includes(type) ? Date.parse(event.at) - since.get(id) : 0;
    if (["sent", "picked_up", "retried", "reassigned"].includes(type)) since.set(id, Date.parse(event.at));
    const isArrow = ["sent", "reassigned"].includes(type);
    const from = lanes.indexOf(type === "reassigned" ? data.from : message.from);
    const to = lanes.indexOf(!isArrow && actor !== "bus" && lanes.includes(actor) ? actor : holders.get(seq));
    const mood = position && seq > position ? "future" : seq === (position ?? chosen) ? "now" : "";
    const step = html`<${Step} key=${seq} lanes=${lanes.length} ...${{ event, message, from, to, waited, mood }} />`;
    if (lastOf.get(id) !== event || !hasNotes(message)) return step;
    return [step, html`<li key="notes ${id}" data-row="notes ${id}"><${Notes} message=${message} /></li>`];
  });

  return html`<div class="sheet" style=${{ "--lanes": lanes.length || 1 }}>
    <div class="heads"><span /><div class="lanes">${lanes.map((name) => html`<span key=${name} class="lane" title=${name}>${name}</span>`)}</div></div>
    <ol>${rows}</ol>
  </div>`;
});

const Gap = ({ gap, fill }) => html`<li class="gap">
  ${gap.after > 0 && html`<button onClick=${() => fill(gap, forwards)}>Show later events</button><span>Events are left out here.</span>`}
  <button onClick=${() => fill(gap, backwards)}>Show earlier events</button>
</li>`;

const Step = memo(({ event, message, lanes, from, to, waited, mood }) => {
  const { type, data } = event;
  let drawn;
  if (type === "sent") {
    const state = message.kind === "request" || message.state === "FAILED" || message.held ? condition(message) : message.outcome;
    drawn = html`<${Arrow} from=${from} to=${to} kind=${message.kind} shade=${toneOf(event)}>
      <button class="label" title="${message.from} to ${data.to}: ${message.tracking_id}" onClick=${() => openMessage(message)}>
        <bdi class="subject">${message.subject}</bdi>
        ${!data.notice && message.preview && html`<span class="preview">${message.preview}</span>`}
        ${message.files && html`<span class="preview">${fileCount(message)}</span>`}${state && html`<${Badge} word=${state} />`}
      </button>
    <//>`;
  } else if (type === "reassigned") {
    drawn = html`<${Arrow} from=${from} to=${to} kind="note"><span class="label">${saying(event)}</span><//>`;
  } else {
    const words = saying(event) + (waited >= 1000 ? ` after ${span(waited)}` : "");
    const reach = words.length > FITS_A_LANE ? 1 : 0;
    const [first, last] = [Math.max(0, to - reach), Math.min(lanes - 1, to + reach)];
    const side = to - first < last - to ? "leftmost" : to - first > last - to ? "rightmost" : "";
    drawn = html`<div class="mark ${toneOf(event)} ${side}" style=${{ "--first": first + 1, "--span": last - first + 1 }} data-type=${type}><span>${words}</span></div>`;
  }
  return html`<li class="step ${mood}" data-row="event ${event.seq}"><${Clock} at=${event.at} /><div class="lanes">${drawn}</div></li>`;
});

function Arrow({ from, to, kind, shade = "plain", children }) {
  const direction = from === to ? "self" : from < to ? "right" : "left";
  const place = { "--first": Math.min(from, to) + 1, "--span": Math.abs(to - from) + 1 };
  return html`<div class="arrow ${direction} ${kind}" style=${place} data-shade=${shade}>${children}<span class="shaft" /></div>`;
}
