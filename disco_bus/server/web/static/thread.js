// One thread: its diagram, a scrubber that replays it, and `why` beside whatever is stuck.

import { actionsFor } from "./actions.js";
import { get } from "./api.js";
import { diagram } from "./diagram.js";
import { fill, h, redraw, toast } from "./dom.js";
import { DRAWN } from "./events.js";
import { badge, clock, condition, parties, saying } from "./words.js";

const PAGE = 200;
const EXPLAINED = 10;
const STEP_MS = 700;
const BODY_CHARACTERS = 100_000;

export function threadView(id) {
  const heading = h("h1", null, "Thread");
  const canvas = h("div.diagram", { tabindex: 0, role: "group", "aria-label": "Sequence diagram" });
  const footer = h("div");
  const slider = h("input", { type: "range", min: 1, max: 1, "aria-label": "Replay position", oninput: () => scrub(slider.valueAsNumber) });
  const caption = h("output.muted");
  const play = h("button.primary", { onclick: togglePlay }, "Replay");
  const stepper = (label, sign, by) => h("button", { "aria-label": label, onclick: () => scrub((position ?? events.length) + by) }, sign);
  const scrubber = h("div.scrubber", { hidden: true }, play, stepper("Previous event", "‹", -1), slider, stepper("Next event", "›", 1), caption);
  const view = { title: "Thread", element: h("section", null, heading, canvas, footer, scrubber), refresh, cares };
  let [events, rows, pages, position, timer] = [[], [], 1, null, null]; // A null position follows the end.

  function cares(news) {
    return !news.length || !events.length || news.some((event) => event.message?.thread_id === events[0].message.thread_id);
  }

  async function refresh() {
    let page = { next: 0, more: true };
    const found = [];
    for (let count = 0; count < pages && page.more; count++) {
      page = await get("events", { thread: id, type: DRAWN.join(), after: page.next, limit: PAGE, expand: true });
      found.push(...page.events);
    }
    const stuck = [...new Map(found.map(({ message }) => [message.id, message])).values()].filter(isUnfinished).slice(-EXPLAINED);
    const notes = new Map(await Promise.all(stuck.map(async (message) => [message.id, note(message, await get(`messages/${message.id}/why`))])));
    events = found;
    const drawn = diagram(events, notes, (message) => openMessage(message.id).catch((error) => toast(error.message)));
    rows = drawn.rows;
    fill(heading, events[0].message.subject);
    redraw(canvas, drawn.element);
    const onclick = () => pages++ && view.update();
    redraw(footer, page.more && h("button", { onclick, "data-key": "more" }, "Show later events"));
    [slider.max, scrubber.hidden] = [events.length, false];
    show();
  }

  function scrub(to) {
    position = to >= events.length ? null : Math.max(1, to);
    show();
    rows[(position ?? events.length) - 1].scrollIntoView({ block: "nearest" });
  }

  function show() {
    const at = position ?? events.length;
    canvas.classList.toggle("replaying", position !== null);
    rows.forEach((row, index) => {
      row.classList.toggle("future", index >= at);
      row.classList.toggle("now", index === at - 1 && position !== null);
    });
    const event = events[at - 1];
    const words = `${at} of ${events.length}: ${event.actor === "bus" ? "" : `${event.actor} `}${saying(event)}`;
    [slider.value, slider.ariaValueText] = [at, words];
    fill(caption, words);
  }

  function togglePlay() {
    const starting = timer === null;
    clearInterval(timer);
    if (starting && position === null) scrub(1);
    timer = starting ? setInterval(() => (position === null || !slider.isConnected ? togglePlay() : scrub(position + 1)), STEP_MS) : null;
    fill(play, starting ? "Pause" : "Replay");
  }

  return view;
}

function isUnfinished(message) {
  const open = message.kind === "request" ? ["SENT", "DELIVERED", "PICKED_UP"] : ["SENT"];
  return message.state === "FAILED" || open.includes(message.state);
}

function note(message, why) {
  return h("aside.why", null, h("p", null, h("strong", null, "Why: "), why.summary), actionsFor(message));
}

async function openMessage(id) {
  const message = await get(`messages/${id}`);
  const text = typeof message.body === "string" ? message.body : JSON.stringify(message.body, null, 2);
  const cut = text.length > BODY_CHARACTERS;
  const dialog = h(
    "dialog",
    { "aria-labelledby": "message-title", onclose: () => dialog.remove() },
    h("h2", { id: "message-title" }, message.subject),
    h("div.line", null, badge(condition(message)), message.flags.map((flag) => h("span.badge.warn", null, flag)), parties(message), clock(message.created_at)),
    h("p.muted", null, `${message.kind} ${message.tracking_id}`),
    message.body !== null && h("pre", { tabindex: 0 }, text.slice(0, BODY_CHARACTERS)),
    cut && h("p.muted", null, "Cut short here. For all of it: ", h("code", null, `disco-bus show ${id}`)),
    h("div.actions", { onclick: (event) => event.target.matches("button") && dialog.close() }, actionsFor(message), h("button", { autofocus: true }, "Close")),
  );
  document.body.append(dialog);
  dialog.showModal();
}
