// Calls to the bus. The session's token lasts 12 hours, and never appears in an address.

const SESSION = `disco-bus session ${location.pathname}`;
const TIMEOUT_MS = 45_000;

export class BusError extends Error {
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

export const isSignedIn = () => localStorage.getItem(SESSION) !== null;

async function request(path, body, token = localStorage.getItem(SESSION)) {
  let response, text;
  try {
    response = await fetch(`v1/${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${token}` },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
      cache: "no-store",
    });
    text = await response.text();
  } catch {
    throw new BusError("The bus cannot be reached. Is the watcher running?", "unreachable");
  }
  if (!response.headers.get("Content-Type")?.startsWith("application/json")) {
    throw new BusError(`Something between here and the bus answered ${response.status}.`, "unreachable");
  }
  const answer = JSON.parse(text, keepDigits);
  if (response.ok) return answer;
  if (response.status === 401 && token === localStorage.getItem(SESSION)) forgetSession();
  throw new BusError(answer.error.message, answer.error.code);
}

// A body may hold a number that a double cannot, and the record must show it as it was sent.
function keepDigits(_, value, context) {
  return typeof value === "number" && context && `${value}` !== context.source && Math.abs(value) > 2 ** 53
    ? JSON.rawJSON(context.source)
    : value;
}

export function get(path, parameters = {}) {
  const given = Object.entries(parameters).filter(([, value]) => value !== "" && value != null);
  return request(given.length ? `${path}?${new URLSearchParams(given)}` : path);
}

export const post = (path, body = {}) => request(path, body);

/** For a call that must count once however often it is sent. Like the other clients' keys, it starts with the time. */
export function newKey() {
  const random = crypto.getRandomValues(new Uint32Array(2));
  return [Date.now().toString(16).padStart(12, "0"), ...random].join("-");
}

export async function signIn(code) {
  localStorage.setItem(SESSION, (await request("join", {}, code)).token);
}

export async function signOut() {
  await post("sign_out");
  forgetSession();
}

function forgetSession() {
  localStorage.removeItem(SESSION);
  dispatchEvent(new Event("signedout"));
}
