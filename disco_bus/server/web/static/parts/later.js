// Fleet's panel of what is still to be sent: schedules, and then delayed mail.

import { firstOf, newKey, post } from "../lib/api.js";
import { html, useRef } from "../lib/html.js";
import { useSteadyRows } from "../lib/steady.js";
import { clock } from "../lib/times.js";
import { condition, linkTo, standing } from "../lib/words.js";
import { Action, Actions } from "./actions.js";
import { Badge, Clock, Empty, Parties } from "./basics.js";

export const later = { name: "later", title: "Later", first: 5, everyMs: 3000, load, Panel };

async function load(length) {
  const [schedules, delayed] = await Promise.all([firstOf("schedules", "schedules", {}, length), firstOf("search", "messages", { held: "delay" }, length)]);
  const rows = [
    ...schedules.items.map((schedule) => ({ key: `schedule ${schedule.owner} ${schedule.name}`, Card: ScheduleCard, schedule })),
    ...delayed.items.map((message) => ({ key: `delayed ${message.id}`, Card: DelayedCard, message })),
  ];
  return { rows, more: schedules.more || delayed.more };
}

function Panel({ data, reload }) {
  const list = useRef();
  const rows = useSteadyRows(data.rows, list);
  if (rows.length === 0) return html`<${Empty}>Schedules and delayed mail appear here.<//>`;
  return html`<div ref=${list}>
    ${rows.map((row) => html`<article key=${row.key} data-row=${row.key} class="card ${row.gone ? "gone" : ""}">
      <${row.Card} row=${row} reload=${reload} />${row.gone && html`<span class="cleared">No longer listed</span>`}
    </article>`)}
  </div>`;
}

function ScheduleCard({ row: { schedule, gone }, reload }) {
  const { name, owner, ping, paused, last } = schedule;
  const step = (verb, words, more) => async () => {
    const changed = await post(`schedules/${name}/${verb}`, { owner, ...more?.() });
    await reload();
    return words(changed);
  };
  const run = step("run", (changed) => standing(changed.last), () => ({ key: newKey() }));
  const toggle = paused ? step("resume", (changed) => `${name} runs next at ${clock(changed.next_at)}.`) : step("pause", () => `${name} is paused.`);
  const result = last && (last.state === "REPLIED" ? last.outcome : condition(last));
  return html`<div class="line"><strong>${name}</strong><${Parties} message=${{ from: owner, to: ping.to }} /></div>
    <p><bdi>${ping.subject}</bdi></p>
    <p class="muted">${schedule.meaning}</p>
    <p class="line">Next ${paused ? html`<${Badge} word="paused" />` : html`<${Clock} at=${schedule.next_at} />`}</p>
    <p class="line">Last ${last ? html`<a href=${linkTo(last)}><${Clock} at=${last.created_at} /></a><${Badge} word=${result} />` : html`<span class="muted">none on record</span>`}</p>
    <div class="actions"><${Action} run=${run} off=${gone}>Run<//><${Action} run=${toggle} off=${gone}>${paused ? "Resume" : "Pause"}<//></div>`;
}

const DelayedCard = ({ row: { message, gone } }) => html`<div class="line"><${Badge} word="delayed" /><${Parties} message=${message} /></div>
  <a class="subject" href=${linkTo(message)}><bdi>${message.subject}</bdi></a>
  <p class="line">To be offered <${Clock} at=${message.available_at} /></p>
  <${Actions} message=${message} off=${gone} />`;
