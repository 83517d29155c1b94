// States and events as people read them.

import { EVENTS, TROUBLE_WORDS, USUAL } from "../events.js"; // The watcher makes it from model/events.py.
import { span } from "./times.js";

const OUTCOME_TONES = { done: "good", declined: "warn", error: "bad", "over budget": "warn" };
export const tone = (word) => OUTCOME_TONES[word] ?? EVENTS[word]?.tone ?? "plain";

// A hold that its sender asked for is no trouble.
const PLANNED = { delay: "delayed", after: "waiting" };
export const isPlanned = (message) => message.state === "SENT" && message.held?.reason in PLANNED;

export const isOverBudget = (message) => message.state === "SENT" && message.held?.reason === "budget";

export const toneOf = ({ type, data }) => (type === "held" && data.reason in PLANNED ? "plain" : tone(data.outcome ?? type));

export const troubleWords = (trouble) => TROUBLE_WORDS[trouble] ?? trouble;

export const isOpen = ({ kind, state }) => ["SENT", "DELIVERED"].includes(state) || (kind === "request" && state === "PICKED_UP");

export const isError = (message) => message.kind === "request" && message.outcome === "error";

export const isApproval = (message) => isQuestion(message) && message.choices?.[0] === "Allow" && message.choices[1] === "Deny";
export const isQuestion = (message) => message.to === "operator" && message.kind === "request" && isOpen(message) && !message.held;

/** The one word that matters most about a message. */
export function condition(message) {
  if (message.outcome && message.outcome !== "done" && message.state !== "FAILED" && !message.held) return message.outcome;
  if (isOverBudget(message)) return "over budget";
  return message.state === "SENT" && message.held ? (PLANNED[message.held.reason] ?? "held") : (message.late ?? message.state.toLowerCase());
}

/** Where the bus says that a message stands, after something was done to it. */
export function standing({ subject, to, state, held, error }) {
  const name = `“\u2068${subject}\u2069”`;
  if (state === "FAILED") return `${name} failed: ${error.detail}.`;
  if (state === "SENT") return held ? `${name} is held: ${held.detail}.` : `${name} is waiting to be delivered to ${to}.`;
  return state === "DELIVERED" ? `${name} was delivered to ${to}.` : `${name} is ${state.toLowerCase().replace("_", " ")}.`;
}

const FIELD = /\{(\w+)(:span)?\}/g;

/** The table's words for an event, filled in as the feed's `worded` does. A type that is newer than this page has its name. */
export function saying({ type, data }) {
  if (type === "paused" && data.now) return `stopped: ${data.agent}`;
  const remarkable = ([, name]) => ![undefined, null, "", USUAL[name]].includes(data[name]);
  const words = (EVENTS[type]?.saying ?? type)
    .replace(/\[(.*?)\]/g, (_, part) => ([...part.matchAll(FIELD)].every(remarkable) ? part : ""))
    .replace(FIELD, (_, name, isSpan) => (isSpan ? span(data[name] * 1000) : [data[name] ?? ""].flat().join(", ")));
  return type === "restored" ? `${words}: ${lost(data)} missing` : words;
}

export const whoDid = (event) => `${event.actor === "bus" ? "" : `${event.actor} `}${saying(event)}`;

const lost = ({ lost_from: first, lost_to: last }) => (first > last ? "the latest events are" : first === last ? `message ${first} is` : `messages ${first} to ${last} are`);

export const linkToId = (id) => `#/thread/${id}?at=${id}`;

export const linkTo = (message) => `#/thread/${message.thread_id}?at=${message.id}`;
