// Calls to the bus. The session's token lasts 12 hours, and never appears in an address.

import { items, member } from "./json.js";
import { shared } from "./shared.js";

const SESSION = `disco-bus session ${location.pathname}`;
const TIMEOUT_MS = 45_000;
const MOST_PAGES = 100;
export const MOST_A_PAGE = 500;

/** The token, or null. Every tab follows it. */
export const session = shared(localStorage.getItem(SESSION));
const rereadSession = () => session.set(localStorage.getItem(SESSION));
addEventListener("storage", rereadSession);
addEventListener("pageshow", rereadSession);

const fault = (message, code) => Object.assign(new Error(message), { code });

/** The API's errors go on to advise a program, in sentences that quote its fields and commands. */
function forPeople({ code, message }) {
  if (code === "not_found") return "That is not on this bus. The link may be mistyped, or its thread may have been pruned.";
  const field = message.match(/^(\w+): /)?.[1];
  const label = field && `“${field[0].toUpperCase()}${field.slice(1)}”`;
  if (["since", "until"].includes(field)) return `${label} takes a date such as 2026-04-22, with or without a time, or an age such as 2h.`;
  if (["agent", "from", "to"].includes(field)) return `${label} takes an agent's name: letters, digits, - and _.`;
  if (["cursor", "thread", "message", "id"].includes(field)) return "This address is not one that the page made. Check the link.";
  const sentences = message.split(/(?<=[.?]) /);
  const kept = [sentences[0], ...sentences.slice(1).filter((sentence) => code === "too_large" || !sentence.includes("`"))];
  return kept.join(" ").replaceAll("`", "").replace(/\b(SENT|DELIVERED|PICKED_UP|REPLIED|FAILED|CANCELLED)\b/g, (state) => state.toLowerCase().replace("_", " "));
}

/** With `init`, for a file, it gives a blob in place of text. */
async function exchange(path, body, token = session.value, init = null) {
  let response, text;
  try {
    response = await fetch(`v1/${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${token}` },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
      cache: "no-store",
      ...init,
    });
    if (init && response.ok) return await response.blob();
    text = await response.text();
  } catch {
    throw fault("The bus cannot be reached. Is the watcher running?", "unreachable");
  }
  if (!response.headers.get("Content-Type")?.startsWith("application/json")) {
    throw fault(`Something between here and the bus answered ${response.status}.`, "unreachable");
  }
  if (response.ok) return text;
  if (response.status === 401) forget(token);
  const { error } = JSON.parse(text);
  throw fault(forPeople(error), error.code);
}

export async function get(path, parameters = {}) {
  const given = Object.entries(parameters).filter(([, value]) => value !== "" && value != null);
  return JSON.parse(await exchange(given.length ? `${path}?${new URLSearchParams(given)}` : path));
}

export const post = async (path, body = {}) => JSON.parse(await exchange(path, body));

/** A file's bytes, or its first `length`. A large file may take any time, so only `signal` ends the wait. */
export function bytesOf(file, { length = file.size, signal } = {}) {
  const range = length < file.size ? { Range: `bytes=0-${length - 1}` } : {};
  return exchange(`files/${file.id}`, undefined, session.value, { signal, headers: { Authorization: `Bearer ${session.value}`, ...range } });
}

/** A message in full. `json` is its body as it was sent, and each of its `inputs` has one too. */
export async function wholeMessage(id) {
  const text = await exchange(`messages/${id}`);
  const withJson = (json) => ({ ...JSON.parse(json), json: member(json, "body") });
  const message = withJson(text);
  return { ...message, inputs: message.inputs && items(member(text, "inputs")).map(withJson) };
}

/** The first `count` items of a paged list that pass `keep`, and whether it has more. */
export async function firstOf(path, list, parameters, count, keep = () => true) {
  const found = [];
  let page = {};
  for (let read = 0; read < MOST_PAGES && page.next !== null && found.length <= count; read++) {
    page = await get(path, { ...parameters, limit: Math.min(MOST_A_PAGE, (count + 1) * (read + 1)), cursor: page.next });
    found.push(...page[list].filter(keep));
  }
  return { items: found.slice(0, count), more: found.length > count || page.next !== null, total: page.total };
}

/** For a call that must count once however often it is sent. Like the other clients' keys, it starts with the time. */
export function newKey() {
  const random = crypto.getRandomValues(new Uint32Array(2));
  return [Date.now().toString(16).padStart(12, "0"), ...random].join("-");
}

export async function signIn(code) {
  localStorage.setItem(SESSION, JSON.parse(await exchange("join", {}, code)).token);
  rereadSession();
}

/** The browser forgets the session first, so that mail leaves the screen even if the bus is away. */
export async function signOut() {
  const token = session.value;
  forget(token);
  await exchange("sign_out", {}, token);
}

function forget(token) {
  if (localStorage.getItem(SESSION) === token) localStorage.removeItem(SESSION);
  rereadSession();
}
