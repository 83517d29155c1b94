// JSON as text. Parsing a body would round its numbers and reorder its keys.

export const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/;
const TOKEN = new RegExp(`${STRING.source}|\\[\\]|\\{\\}|[[\\]{},:]|[^\\s"[\\]{},:]+`, "g");
const STEPS = new Map([["{", 1], ["[", 1], ["}", -1], ["]", -1]]);

/** The text of one member of an object. */
export function member(json, name) {
  let [depth, start, previous] = [0, null, null];
  for (const { 0: token, index } of json.matchAll(TOKEN)) {
    if (depth === 1 && start !== null && (token === "," || token === "}")) return json.slice(start, index).trim();
    if (depth === 1 && token === ":" && previous === `"${name}"`) start = index + 1;
    depth += STEPS.get(token) ?? 0;
    previous = token;
  }
}

/** The text of each item of a list that is not empty. */
export function items(json) {
  const found = [];
  let [depth, start] = [0, 1];
  for (const { 0: token, index } of json.matchAll(TOKEN)) {
    if (depth === 1 && (token === "," || token === "]")) {
      found.push(json.slice(start, index).trim());
      start = index + 1;
    }
    depth += STEPS.get(token) ?? 0;
  }
  return found;
}

export function indented(json) {
  let depth = 0;
  return json.replace(new RegExp(`${TOKEN.source}|\\s+`, "g"), (token) => {
    const step = STEPS.get(token) ?? 0;
    depth += step;
    if (step < 0) return `\n${"  ".repeat(depth)}${token}`;
    if (step > 0 || token === ",") return `${token}\n${"  ".repeat(depth)}`;
    return token === ":" ? ": " : token.trim();
  });
}
