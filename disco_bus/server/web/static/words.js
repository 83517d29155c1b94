// Times, states and events as people read them.

import { h } from "./dom.js";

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

const TONES = {
  bad: ["failed", "error", "attempt_failed", "refused", "restored"],
  warn: ["held", "overdue", "stale", "paused", "declined", "lease_expired", "suspended", "deferred"],
  good: ["replied", "done"],
};
export const tone = (word) => Object.keys(TONES).find((name) => TONES[name].includes(word)) ?? "plain";

export const badge = (word) => h(`span.badge.${tone(word)}`, null, word.replace("_", " "));

const TROUBLES = { suspended: "waiting for a suspended agent", deferred: "deferred for long" };
export const troubleWords = (trouble) => TROUBLES[trouble] ?? trouble;

/** The one word that matters most about a message. */
export function condition(message) {
  if (message.state === "REPLIED" && message.outcome !== "done") return message.outcome;
  return message.state === "SENT" && message.held ? "held" : (message.late ?? message.state.toLowerCase());
}

const SAYINGS = {
  sent: ({ data }) => (data.closes ? `replied (${data.outcome})` : `sent a ${data.notice ? "notice" : data.kind}`),
  delivered: () => "delivered",
  picked_up: ({ data }) => `picked up${data.attempt > 1 ? `, attempt ${data.attempt}` : ""}`,
  replied: ({ data }) => (data.outcome === "done" ? "answered" : `answered: ${data.outcome}`),
  attempt_failed: ({ data }) => `push ${data.try} failed: ${data.detail}`,
  failed: ({ data }) => `failed: ${data.detail}`,
  progress: ({ data }) => `progress: ${data.text}`,
  output: () => "wrote output",
  stale: ({ data }) => `stale: unread for ${span(data.seconds * 1000)}`,
  overdue: ({ data }) => `overdue: silent for ${span(data.seconds * 1000)}`,
  held: ({ data }) => `held: ${data.detail}`,
  reassigned: ({ data }) => `reassigned from ${data.from} to ${data.to}`,
  published: ({ data }) => `published to ${data.recipients} on ${data.channel ?? "no channel"}`,
  refused: ({ data }) => `refused by ${data.to} (${data.reason})`,
  suspended: ({ data }) => `${data.agent} is suspended: it is missing from the config or the cards`,
  restored: ({ data: { lost_from: first, lost_to: last } }) =>
    `restored from an older copy: ${first > last ? "the latest events are" : first === last ? `message ${first} is` : `messages ${first} to ${last} are`} missing`,
  clock_set_back: ({ data }) => `the clock was set back by ${span(data.seconds * 1000)}, and timers with it`,
};

export function saying(event) {
  const about = event.data.reason ?? event.data.agent;
  return SAYINGS[event.type]?.(event) ?? `${event.type.replace("_", " ")}${about ? `: ${about}` : ""}`;
}

export const toneOf = (event) => tone(event.type === "replied" ? event.data.outcome : event.type);

export const threadLink = (message) => `#/thread/${message.thread_id}`;

export const parties = (message) => h("span.parties", null, message.from, " → ", message.to);
