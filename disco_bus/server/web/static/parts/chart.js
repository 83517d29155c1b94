// The last day's requests by outcome. It loads by itself, into a space of its own size, so it holds up and moves nothing.

import { get } from "../lib/api.js";
import { html } from "../lib/html.js";
import { useLoad } from "../lib/load.js";
import { span, timeOfDay } from "../lib/times.js";

const HOUR_MS = 36e5;
const ENDINGS = ["done", "declined", "error", "failed", "cancelled", "open"];
const sum = (tally) => ENDINGS.reduce((total, ending) => total + tally[ending], 0);
const short = new Intl.NumberFormat([], { notation: "compact", maximumSignificantDigits: 3 });

export function Chart({ enabled }) {
  const { data, error } = useLoad(() => get("outcomes"), { enabled, everyMs: 10_000 });
  const { since, hours = [], totals, median_answer_seconds: median, estimated = [] } = data ?? {};
  const about = (name) => (estimated.includes(name) ? "≈" : "");
  const figure = (tally, ending) => about(ending) + (tally[ending] < 10_000 ? tally[ending].toLocaleString() : short.format(tally[ending]));
  const tallest = Math.max(1, ...hours.map(sum));
  const start = (hour) => timeOfDay(Date.parse(since) + hour * HOUR_MS);
  const told = (tally, hour) => `${start(hour)}: ${ENDINGS.filter((ending) => tally[ending]).map((ending) => `${figure(tally, ending)} ${ending}`).join(", ") || "none"}`;
  const bar = (tally, hour) => html`<div title=${told(tally, hour)}>
    ${ENDINGS.map((ending) => tally[ending] > 0 && html`<span data-ending=${ending} style=${{ height: `${(100 * tally[ending]) / tallest}%` }} />`)}
  </div>`;
  const spoken = hours.flatMap((tally, hour) => (sum(tally) ? told(tally, hour) : [])).join("; ");
  return html`<figure class="card chart">
    <figcaption>
      <strong>Requests in the last day</strong>
      <span class="muted" title=${estimated.length ? "Figures with ≈ come from a sample." : null}>
        ${data ? (median === null ? "No answers yet" : `Median time to an answer: ${about("median_answer_seconds")}${span(median * 1000)}`) : error ? "Not available" : "…"}
      </span>
    </figcaption>
    <div class="plot">
      <div class="bars" role="img" aria-label="Requests by hour. ${spoken}">${hours.map(bar)}</div>
      <div class="axis">${data && [0, 6, 12, 18].map((hour) => html`<span>${start(hour)}</span>`)}</div>
    </div>
    <ul class="legend">${ENDINGS.map((ending) => html`<li><span data-ending=${ending} />${totals ? figure(totals, ending) : "–"} ${ending}</li>`)}</ul>
  </figure>`;
}
