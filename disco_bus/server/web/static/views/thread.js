// One thread: its diagram, which opens at the latest event or where the address says, and a scrubber that replays it.

import { DRAWN } from "../events.js";
import { get } from "../lib/api.js";
import { spent } from "../lib/amounts.js";
import { html, useEffect, useLayoutEffect, useMemo, useRef, useState } from "../lib/html.js";
import { log } from "../lib/live.js";
import { useLoad } from "../lib/load.js";
import { afterRedraw, useFollowing } from "../lib/steady.js";
import { backwards, caughtUp, filled, forwards, NOTHING, trimmed } from "../lib/stretch.js";
import { whoDid } from "../lib/words.js";
import { Problem } from "../parts/basics.js";
import { Diagram } from "../parts/diagram.js";
import { openMessage } from "../parts/message.js";

const PAGE = 200;
const KEPT = 3000;
const STEP_MS = 700;

export const Thread = ({ match, query }) => html`<${OneThread} key="${match[1]} ${query}" id=${match[1]} query=${query} />`;

async function opening(filter, query) {
  const firstOf = async (only) => (await get("events", { ...only, limit: 1, expand: true })).events[0];
  const [first, at] = await Promise.all([firstOf(filter), query.has("at") && firstOf({ message: query.get("at") })]);
  const seq = at ? at.seq : Number(query.get("event"));
  if (!seq) return { ...(await caughtUp(filter, NOTHING, PAGE, Math.max(first?.seq ?? 0, log.value.seq))), root: first?.message };
  const upto = Math.max(seq, log.value.seq);
  const [earlier, later] = await Promise.all([
    backwards(filter, { after: 0, before: seq }, PAGE / 2),
    forwards(filter, { after: seq - 1, before: upto + 1 }, PAGE / 2),
  ]);
  const stretch = { entries: [...earlier, ...later], upto, root: first?.message, chosen: later[0]?.seq };
  return later.at(-1)?.gap ? filled(filter, stretch, later.at(-1), backwards, PAGE / 2) : stretch;
}

function OneThread({ id, query }) {
  const filter = { thread: id, type: DRAWN.join(), expand: true };
  const canvas = useRef();
  const [following, setFollowing] = useFollowing(canvas, !query.has("at") && !query.has("event"));
  const [position, setPosition] = useState(null); // The `seq` that a replay has reached.
  const thread = useLoad(async (previous) => {
    if (!previous) return opening(filter, query);
    const stretch = await caughtUp(filter, previous, PAGE);
    return following.current ? trimmed(stretch, KEPT) : trimmed(stretch, KEPT, readUpto.current);
  });
  const { entries, upto, root, chosen } = thread.data ?? NOTHING;
  const readUpto = useRef(0); // While the operator reads further up, only what came later may give way to a gap.
  if (following.current || !readUpto.current) readUpto.current = upto;
  const fill = useRef((gap, read) =>
    thread.change((stretch) => {
      readUpto.current = stretch.upto;
      return filled(filter, stretch, gap, read, PAGE);
    }),
  ).current;

  const reveal = (seq, block) => afterRedraw(() => canvas.current?.querySelector(`[data-row="event ${seq}"]`)?.scrollIntoView({ block }));
  useLayoutEffect(() => {
    if (!chosen) return;
    reveal(chosen, "center");
    if (canvas.current.scrollHeight <= canvas.current.clientHeight) setFollowing(true);
  }, [chosen]);
  useLayoutEffect(() => void (position && reveal(position, "nearest")), [position]);
  function moveTo(seq) {
    setPosition(seq);
    setFollowing(seq === null);
  }

  return html`<h1 class="thread">${root ? html`<button class="title" onClick=${() => openMessage(root)}><bdi>${root.subject}</bdi></button>` : "Thread"}${root && html`<${Cost} id=${root.id} />`}</h1>
    <${Problem} of=${thread} />
    <div class="diagram ${position ? "replaying" : ""}" hidden=${!thread.data} ref=${canvas} data-scroller tabindex="0" role="group" aria-label="Sequence diagram">
      <${Diagram} entries=${entries} position=${position} chosen=${chosen} fill=${fill} />
    </div>
    ${entries.length > 0 && html`<${Scrubber} entries=${entries} position=${position} moveTo=${moveTo} atEnd=${following.current && !position} />`}`;
}

function Cost({ id }) {
  const cost = spent(useLoad(() => get(`messages/${id}/usage`), { everyMs: 5000 }).data);
  return cost && html`<small class="cost">${cost}</small>`;
}

function Scrubber({ entries, position, moveTo, atEnd }) {
  const events = useMemo(() => entries.filter((entry) => !entry.gap), [entries]);
  const [playing, setPlaying] = useState(false);
  const at = position ? Math.max(1, events.findLastIndex((event) => event.seq <= position) + 1) : events.length;
  const scrub = (to) => moveTo(to >= events.length ? null : events[Math.max(1, to) - 1].seq);
  useEffect(() => {
    if (!position) return setPlaying(false);
    const timer = playing && setTimeout(() => scrub(at + 1), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, position]);
  function toggle() {
    if (!playing && !position) scrub(1);
    setPlaying(!playing);
  }
  if (events.length === 0) return null;
  const words = `${at.toLocaleString()} of ${events.length.toLocaleString()}${events.length < entries.length ? " loaded" : ""}: ${whoDid(events[at - 1])}`;
  return html`<div class="scrubber">
    <button class="primary" onClick=${toggle}>${playing ? "Pause" : "Replay"}</button>
    <button aria-label="Previous event" onClick=${() => scrub(at - 1)}>‹</button>
    <input type="range" min="1" max=${events.length} value=${at} aria-label="Replay position" aria-valuetext=${words} onInput=${(event) => scrub(event.target.valueAsNumber)} />
    <button aria-label="Next event" onClick=${() => scrub(at + 1)}>›</button>
    <button aria-disabled=${atEnd} onClick=${() => moveTo(null)}>Latest</button>
    <output class="muted" aria-live="off">${words}</output>
  </div>`;
}
