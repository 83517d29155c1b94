// Times as people read and type them, in the browser's zone.

export const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
const MINUTE = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
const SECOND = { ...MINUTE, second: "2-digit" };
const DAY = { month: "short", day: "numeric" };
const formats = [MINUTE, SECOND, { ...DAY, ...SECOND }, { year: "numeric", ...DAY, ...SECOND }];
const [minutes, today, thisYear, ever] = formats.map((format) => new Intl.DateTimeFormat([], format));

export function span(ms) {
  for (const [unit, size] of [["d", 864e5], ["h", 36e5], ["m", 6e4], ["s", 1e3]]) {
    if (ms >= size) return `${Math.floor(ms / size)}${unit}`;
  }
  return `${Math.max(0, Math.round(ms))}ms`;
}

export const age = (at) => span(Math.max(1000, Date.now() - Date.parse(at)));

export const timeOfDay = (at) => minutes.format(at);

export function clock(at) {
  const [date, now] = [new Date(at), new Date()];
  return (date.toDateString() === now.toDateString() ? today : date.getFullYear() === now.getFullYear() ? thisYear : ever).format(date);
}

/** A typed day or time for the bus: its start or, for `end`, its last instant. An age, or a time with a zone, is left as it is. */
export function moment(text, end) {
  const now = new Date();
  const dated = /^\d\d?:/.test(text) ? `${now.getFullYear()}-${now.getMonth() + 1}-${now.getDate()} ${text}` : text;
  const match = dated.match(/^(\d{4})[-/]?(\d\d?)[-/]?(\d\d?)(?:[ T]+(\d\d?)(?::(\d\d)(?::(\d\d)(?:\.(\d{3}))?)?)?)?$/i);
  if (!match) return text;
  const parts = match.slice(1).filter(Boolean).map(Number);
  parts[1]--;
  const start = new Date(...parts);
  // What does not exist, such as 31 February, goes on to the bus to be refused.
  if (start.getMonth() !== parts[1] || start.getDate() !== parts[2] || parts[4] > 59 || parts[5] > 59) return text;
  parts[parts.length - 1]++;
  return (end ? new Date(new Date(...parts) - 1) : start).toISOString();
}
