// A thread as a sequence diagram: a lane for each agent, and a row for each event.

import { h } from "./dom.js";
import { badge, clock, condition, saying, span, toneOf } from "./words.js";

/** `notes` maps a message's id to what goes under its last event. `open(message)` shows one in full. */
export function diagram(events, notes, open) {
  const lanes = [...new Set(events.flatMap(({ type, data, message }) => (type === "sent" ? [message.from, data.to] : type === "reassigned" ? [data.to] : [])))];
  const holder = new Map();
  const since = new Map();
  const lastOf = new Map(events.map((event) => [event.message_id, event]));

  const rows = events.map((event) => {
    const { type, data, message, message_id: id } = event;
    const waited = since.has(id) && ["picked_up", "replied"].includes(type) ? Date.parse(event.at) - since.get(id) : 0;
    if (["sent", "picked_up", "retried", "reassigned"].includes(type)) since.set(id, Date.parse(event.at));
    if (["sent", "reassigned"].includes(type)) holder.set(id, data.to);

    let drawn;
    if (type === "sent") {
      const state = message.kind === "request" || message.state === "FAILED" || message.held ? condition(message) : message.outcome;
      const label = [h("span.subject", null, message.subject), !data.notice && message.preview && h("span.preview", null, message.preview), state && badge(state)];
      const button = h("button.label", { onclick: () => open(message), "data-key": `message ${id}`, title: `${message.from} to ${data.to}: ${message.tracking_id}` }, label);
      drawn = arrow(lanes.indexOf(message.from), lanes.indexOf(data.to), message.kind, button);
    } else if (type === "reassigned") {
      drawn = arrow(lanes.indexOf(data.from), lanes.indexOf(data.to), "note", h("span.label", null, saying(event)));
    } else {
      const lane = lanes.indexOf(lanes.includes(event.actor) && event.actor !== "bus" ? event.actor : holder.get(id));
      const words = saying(event) + (waited >= 1000 ? ` after ${span(waited)}` : "");
      drawn = h(`div.mark.${toneOf(event)}`, { "--first": lane + 1, "data-type": type }, h("span", null, words));
    }
    return h("li.step", null, clock(event.at), h("div.lanes", null, drawn), lastOf.get(id) === event && notes.get(id));
  });

  const heads = h("div.heads", null, h("span"), h("div.lanes", null, lanes.map((name) => h("span.lane", { title: name }, name))));
  return { rows, element: h("div.sheet", { "--lanes": lanes.length }, heads, h("ol", null, rows)) };
}

function arrow(from, to, kind, label) {
  const direction = from === to ? "self" : from < to ? "right" : "left";
  const place = { "--first": Math.min(from, to) + 1, "--span": Math.abs(to - from) + 1 };
  return h(`div.arrow.${direction}.${kind}`, place, label, h("span.shaft"));
}
