// Times, states and events as people read them.

import { h } from "./dom.js";
import { EVENTS, TROUBLE_WORDS, USUAL } from "./events.js"; // The watcher makes it from model/events.py.

export function span(ms) {
  for (const [unit, size] of [["d", 864e5], ["h", 36e5], ["m", 6e4], ["s", 1e3]]) {
    if (ms >= size) return `${Math.floor(ms / size)}${unit}`;
  }
  return `${Math.max(0, Math.round(ms))}ms`;
}

export const age = (at) => span(Math.max(1000, Date.now() - Date.parse(at)));

export function clock(at) {
  const date = new Date(at);
  const day = date.toDateString() === new Date().toDateString() ? {} : { month: "short", day: "numeric" };
  const text = date.toLocaleString([], { ...day, hour: "2-digit", minute: "2-digit", second: "2-digit", hour12: false });
  return h("time", { datetime: at, title: at }, text);
}

const OUTCOME_TONES = { done: "good", declined: "warn", error: "bad" };
export const tone = (word) => OUTCOME_TONES[word] ?? EVENTS[word]?.tone ?? "plain";

export const badge = (word) => h(`span.badge.${tone(word)}`, null, word.replace("_", " "));

export const troubleWords = (trouble) => TROUBLE_WORDS[trouble] ?? trouble;

/** The one word that matters most about a message. */
export function condition(message) {
  if (message.state === "REPLIED" && message.outcome !== "done") return message.outcome;
  return message.state === "SENT" && message.held ? "held" : (message.late ?? message.state.toLowerCase());
}

const FIELD = /\{(\w+)(:span)?\}/g;

/** The table's words for an event, filled in as the feed's `worded` does. A type that is newer than this page has its name. */
export function saying({ type, data }) {
  const remarkable = ([, name]) => ![undefined, null, "", USUAL[name]].includes(data[name]);
  const words = (EVENTS[type]?.saying ?? type)
    .replace(/\[(.*?)\]/g, (_, part) => ([...part.matchAll(FIELD)].every(remarkable) ? part : ""))
    .replace(FIELD, (_, name, isSpan) => (isSpan ? span(data[name] * 1000) : (data[name] ?? "")));
  return type === "restored" ? `${words}: ${lost(data)} missing` : words;
}

const lost = ({ lost_from: first, lost_to: last }) => (first > last ? "the latest events are" : first === last ? `message ${first} is` : `messages ${first} to ${last} are`);

export const toneOf = (event) => tone(event.type === "replied" ? event.data.outcome : event.type);

export const threadLink = (message) => `#/thread/${message.thread_id}`;

export const parties = (message) => h("span.parties", null, message.from, " → ", message.to);
