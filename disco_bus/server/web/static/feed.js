// The live feed, newest first.

import { get } from "./api.js";
import { empty, fill, h } from "./dom.js";
import { EVENTS } from "./events.js";
import { eventsAfter } from "./live.js";
import { clock, parties, saying, threadLink, toneOf } from "./words.js";

const KEPT = 300;

export function feedView() {
  const list = h("ol.rows");
  const note = h("div");
  let last = null;

  function add(events) {
    const news = events.filter((event) => event.seq > last && !EVENTS[event.type]?.hiddenIn.includes("list"));
    last = Math.max(last, events.at(-1)?.seq ?? 0);
    list.prepend(...news.reverse().map(row));
    while (list.children.length > KEPT) list.lastChild.remove();
    const older = h("p.muted", null, "For older mail, ", h("a", { href: "#/search" }, "search"), ".");
    fill(note, list.children.length ? older : empty("Nothing has happened yet. New mail appears here as it is sent."));
  }

  // Asking from the last event shown, rather than taking what the page heard, leaves no gap at the start.
  async function refresh() {
    const page = last === null ? null : await eventsAfter(last, { limit: KEPT, expand: true });
    if (page && !page.more) return add(page.events);
    let part = await get("events", { tail: page ? KEPT : 100, limit: KEPT, expand: true });
    const { events } = part;
    while (part.more && events.length < KEPT) {
      // Streamed output cuts a page short.
      part = await get("events", { after: part.next, limit: KEPT, expand: true });
      events.push(...part.events);
    }
    last = null;
    fill(list);
    add(events);
  }

  return { title: "Feed", element: h("section", null, h("h1", null, "Feed"), list, note), refresh };
}

function row(event) {
  const { message } = event;
  const what = h(`span.saying.${toneOf(event)}`, null, event.actor === "bus" ? "" : `${event.actor} `, saying(event));
  if (!message) return h("li.row", null, h("div.line", null, clock(event.at), what));
  const about = h("div.line", null, parties(message), h("span.subject", null, message.subject));
  return h("li", null, h("a.row", { href: threadLink(message) }, h("div.line", null, clock(event.at), what), about));
}
