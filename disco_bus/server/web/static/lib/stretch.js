// The part of the log that a view holds: `{entries, upto}`, oldest first. Whatever is missing from it is a gap, which is
// an entry too, so that nothing is left out in silence. `filter` is given to the bus's `events`.

import { get } from "./api.js";
import { log } from "./live.js";

export const NOTHING = { entries: [], upto: 0 };

const gap = (after, before) => ({ gap: true, after, before, seq: before - 0.5 });

export async function backwards(filter, { after, before }, limit) {
  const page = await get("events", { ...filter, after, before, limit });
  return page.more ? [gap(after, page.next), ...page.events] : page.events;
}

export async function forwards(filter, { after, before }, limit) {
  const page = await get("events", { ...filter, after, limit });
  const events = page.events.filter((event) => event.seq < before);
  return page.more && page.next + 1 < before ? [...events, gap(page.next, before)] : events;
}

/** With the newest `limit` events that it lacks. */
export async function caughtUp(filter, stretch, limit, upto = log.value.seq) {
  if (upto <= stretch.upto) return stretch;
  const added = await backwards(filter, { after: stretch.upto, before: upto + 1 }, limit);
  return { ...stretch, upto, entries: added.length ? [...stretch.entries, ...added] : stretch.entries };
}

/** With one end of a gap filled: `read` is `backwards` or `forwards`. */
export async function filled(filter, stretch, hole, read, limit) {
  if (!stretch.entries.includes(hole)) return stretch;
  const found = await read(filter, hole, limit);
  return { ...stretch, entries: stretch.entries.flatMap((entry) => (entry === hole ? found : [entry])) };
}

/** With a gap in place of all but the newest `most` of the entries that follow `after`. */
export function trimmed(stretch, most, after = 0) {
  const later = stretch.entries.filter((entry) => entry.seq > after);
  if (later.length <= most + 1) return stretch;
  const kept = later.slice(later[later.length - most].gap ? 1 - most : -most);
  return { ...stretch, entries: [...stretch.entries.slice(0, -later.length), gap(after, kept[0].seq), ...kept] };
}

/** By `seq`, whom each event's message was with at the time. Its `message` tells only how things stand now. */
export function recipients(entries) {
  const [found, holders] = [new Map(), new Map()];
  for (const { gap, seq, message, message_id: id, type, data } of entries) {
    if (gap) holders.clear();
    if (!message) continue;
    if (["sent", "delivered", "reassigned"].includes(type)) holders.set(id, data.to);
    found.set(seq, holders.get(id));
  }
  holders.clear();
  for (const { seq, message, message_id: id, type, data } of entries.toReversed()) {
    if (!message) continue;
    if (!found.get(seq)) found.set(seq, holders.get(id) ?? message.to);
    holders.set(id, type === "reassigned" ? data.from : found.get(seq));
  }
  return found;
}
