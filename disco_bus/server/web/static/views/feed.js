// The live feed, newest first. While it is scrolled or in use, news waits behind a button.

import { EVENTS } from "../events.js";
import { MOST_A_PAGE } from "../lib/api.js";
import { html, memo, useLayoutEffect, useMemo, useRef, useState } from "../lib/html.js";
import { log } from "../lib/live.js";
import { useLoad } from "../lib/load.js";
import { recall, remember, useScrollPlace } from "../lib/place.js";
import { afterRedraw, isInUse, useSecondLook } from "../lib/steady.js";
import { backwards, caughtUp, filled, NOTHING, recipients, trimmed } from "../lib/stretch.js";
import { toneOf, whoDid } from "../lib/words.js";
import { Clock, Empty, Parties, Problem } from "../parts/basics.js";

const PAGE = 200;
const KEPT = 1000;
const MOST_RESTORED = 5000;
const LISTED = Object.keys(EVENTS).filter((type) => type === "delivered" || !EVENTS[type].hiddenIn.includes("list"));
const FILTER = { type: LISTED.join(), expand: true };

/** The latest events or, to one who had scrolled down, those that were there. */
async function opening() {
  const { upto, length = 0 } = recall("feed") ?? {};
  const wasScrolled = recall("scroll feed")?.y > 0 && upto <= log.value.seq;
  const wanted = Math.min(Math.max(PAGE, length), MOST_RESTORED);
  let stretch = await caughtUp(FILTER, NOTHING, Math.min(wanted, MOST_A_PAGE), wasScrolled ? upto : log.value.seq);
  while (stretch.entries[0]?.gap && stretch.entries.length <= wanted) {
    stretch = await filled(FILTER, stretch, stretch.entries[0], backwards, Math.min(wanted + 1 - stretch.entries.length, MOST_A_PAGE));
  }
  return stretch;
}

/** A delivery that follows straight on its send is no news. One that follows trouble is. */
function rowsOf(entries) {
  const [holders, previous] = [recipients(entries), new Map()];
  return entries.flatMap((event) => {
    if (event.gap) return { event };
    const before = previous.get(event.message_id);
    previous.set(event.message_id, event.type);
    if (event.type === "delivered" && ["sent", "published"].includes(before)) return [];
    return { event, to: holders.get(event.seq), recovered: event.type === "delivered" && before === "attempt_failed" };
  });
}

export function Feed() {
  const [list, shownUpto, kept] = [useRef(), useRef(null), useRef(Math.max(KEPT, recall("feed")?.length ?? 0))];
  const [, redraw] = useState();
  const isHeld = () => scrollY > 0 || isInUse(list.current);
  const feed = useLoad(async (previous) => {
    if (!previous) return opening();
    const stretch = await caughtUp(FILTER, previous, MOST_A_PAGE);
    return isHeld() ? trimmed(stretch, KEPT, shownUpto.current ?? 0) : trimmed(stretch, kept.current);
  });
  const { entries, upto } = feed.data ?? NOTHING;
  const ready = Boolean(feed.data);
  if (ready && (shownUpto.current === null || !isHeld())) shownUpto.current = upto;
  useScrollPlace("feed", ready);
  useLayoutEffect(() => afterRedraw(() => ready && upto < log.value.seq && feed.reload()), [ready]);

  const rows = useMemo(() => rowsOf(entries).reverse(), [entries]);
  const shown = rows.filter(({ event }) => event.seq <= shownUpto.current);
  const waiting = rows.slice(0, rows.length - shown.length);
  useSecondLook(waiting.length > 0);
  useLayoutEffect(() => {
    if (ready) remember("feed", { upto: shownUpto.current, length: entries.filter((entry) => !entry.gap && entry.seq <= shownUpto.current).length });
  }, [entries, shownUpto.current]);

  function showNews() {
    shownUpto.current = upto;
    redraw({});
    afterRedraw(() => scrollTo(0, 0));
  }
  function fill(gap) {
    kept.current = Math.max(kept.current, entries.length + PAGE);
    feed.change((stretch) => filled(FILTER, stretch, gap, backwards, PAGE));
  }
  const draw = ({ event, to, recovered }) =>
    event.gap
      ? html`<li key="gap ${event.after}" class="gap">
          ${event.after > 0 && html`<span>More happened here than could be shown at once.</span>`}
          <button onClick=${() => fill(event)}>${event.after ? "Show what is missing" : "Show older events"}</button>
        </li>`
      : html`<${Row} key=${event.seq} event=${event} to=${to} recovered=${recovered} />`;
  const count = `${waiting.filter(({ event }) => !event.gap).length.toLocaleString()}${waiting.some(({ event }) => event.gap) ? "+" : ""}`;

  return html`<h1>Feed</h1><${Problem} of=${feed} />
    ${waiting.length > 0 && html`<button class="primary news" onClick=${showNews}>Show ${count} new</button>`}
    <ol class="rows" ref=${list}>${shown.map(draw)}</ol>
    ${ready && rows.length === 0 && html`<${Empty}>Nothing has happened yet. New mail appears here as it is sent.<//>`}`;
}

const Row = memo(({ event, to, recovered }) => {
  const { message, seq } = event;
  const words = recovered ? "delivered, after failed pushes" : whoDid(event);
  const head = html`<div class="line"><${Clock} at=${event.at} /><span class="saying ${recovered ? "good" : toneOf(event)}">${words}</span></div>`;
  if (!message) return html`<li class="row" data-row="event ${seq}">${head}</li>`;
  return html`<li data-row="event ${seq}">
    <a class="row" href="#/thread/${message.thread_id}?event=${seq}">
      ${head}<div class="line"><${Parties} message=${message} to=${to} /><bdi class="subject">${message.subject}</bdi></div>
    </a>
  </li>`;
});
