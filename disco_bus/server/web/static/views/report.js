// The morning report. It is loaded when asked for, since a long period is a long read.

import { get } from "../lib/api.js";
import { counted, spent } from "../lib/amounts.js";
import { html } from "../lib/html.js";
import { useLoad } from "../lib/load.js";
import { span } from "../lib/times.js";
import { linkTo, linkToId, troubleWords } from "../lib/words.js";
import { Badge, Clock, Empty, Problem } from "../parts/basics.js";

const PERIODS = { "12h": "12 hours", "24h": "A day", "7d": "A week" };
const ENDINGS = ["done", "declined", "error", "failed", "cancelled", "open"];
const MOST_AGENTS = 200;

const endings = (account) => ENDINGS.filter((name) => account[name]).map((name) => `${account[name].toLocaleString()} ${name}`).join(", ");

function facts(account) {
  const { median_answer_seconds: median, missed_runs: missed } = account;
  return [spent(account), median !== null && `median ${span(median * 1000)} to an answer`, missed && counted(missed, "missed run")].filter(Boolean).join(" · ");
}

export function Report({ query }) {
  const since = query.get("since") ?? "24h";
  const report = useLoad(() => get("report", { since }), { needs: [since], live: false });
  const period = ([value, label]) => html`<a href="#/report?since=${value}" aria-current=${value === since ? "true" : null}>${label}</a>`;
  return html`<nav aria-label="Periods">${Object.entries(PERIODS).map(period)}</nav>
    <${Problem} of=${report} />
    ${report.data && html`<${Attention} ...${report.data.attention} /><${Period} ...${report.data} reload=${report.reload} />`}`;
}

function Attention({ faults, asking, questions, counts, stuck, stopped }) {
  const troubles = Object.entries(counts).map(([trouble, count]) => count && `${count.toLocaleString()} ${troubleWords(trouble)}`);
  const needs = [faults.length && counted(faults.length, "fault"), asking && counted(asking, "question"), ...troubles, stopped.length && `${counted(stopped.length, "agent")} stopped`].filter(Boolean);
  const messages = new Map([...stuck, ...questions].map((message) => [message.id, message]));
  if (needs.length === 0) return html`<h1>Nothing needs you</h1>`;
  return html`<h1>Needs you: ${needs.join(", ")}</h1>
    <ul class="rows">
      ${faults.map((fault) => html`<li><a class="row" href="#/"><${Badge} word="fault" /> ${fault.text}</a></li>`)}
      ${stopped.length > 0 && html`<li><a class="row" href="#/?show=agents"><${Badge} word="stopped" shade="bad" /> ${stopped.join(", ")}</a></li>`}
      ${[...messages.values()].map((message) => html`<li><a class="row" href=${linkTo(message)}><${Badge} word=${message.trouble ?? "asks you"} /> <bdi>${message.subject}</bdi></a></li>`)}
    </ul>`;
}

function Period({ since, until, totals, agents, threads, other_usage: others, reload }) {
  const agent = (account) => html`<li key=${account.name}><a class="row" href="#/search?agent=${account.name}&since=${since}">
    <span class="subject">${account.name}</span> ${endings(account)}<br /><span class="muted">${facts(account)}</span>
  </a></li>`;
  const thread = (each) => html`<li key=${each.id}><a class="row" href=${linkToId(each.id)}><bdi class="subject">${each.subject}</bdi> ${spent(each)}</a></li>`;
  return html`<h1>${counted(totals.requests, "request")}${totals.requests > 0 && `: ${endings(totals)}`}</h1>
    <p>${facts(totals)}</p>
    ${others && html`<p>On notes and replies: ${spent(others)}</p>`}
    <p class="muted">Sent from <${Clock} at=${since} /> to <${Clock} at=${until} /> <button onClick=${reload}>Refresh</button></p>
    ${agents.length === 0 && html`<${Empty}>Nobody was asked for anything in this period.<//>`}
    <ul class="rows" aria-label="Agents">${agents.slice(0, MOST_AGENTS).map(agent)}</ul>
    ${agents.length > MOST_AGENTS && html`<p class="muted">And ${counted(agents.length - MOST_AGENTS, "more agent")}.</p>`}
    ${threads.length > 0 && html`<h1>Costliest threads</h1><ol class="rows" aria-label="Costliest threads">${threads.map(thread)}</ol>`}`;
}
