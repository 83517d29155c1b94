// Fleet's table of agents.

import { firstOf } from "../lib/api.js";
import { left } from "../lib/amounts.js";
import { html, useRef } from "../lib/html.js";
import { useSteadyRows } from "../lib/steady.js";
import { age } from "../lib/times.js";
import { Badge, Empty } from "./basics.js";
import { Resume, Stop } from "./controls.js";
import { openDialog } from "./overlays.js";

export const agents = { name: "agents", title: "Agents", first: 50, load, Panel };

const COLUMNS = {
  Seen: (agent) => (agent.online ? html`<span class="online">online</span>` : agent.last_seen ? `${age(agent.last_seen)} ago` : "never"),
  Unread: (agent) => agent.backlog.toLocaleString(),
  Owed: (agent) => agent.owed.toLocaleString(),
  Oldest: (agent) => (agent.oldest_open_at ? age(agent.oldest_open_at) : "–"),
};

const Opens = ({ form, name, children }) =>
  html`<button type="button" aria-label=${name && `${children} ${name}`} onClick=${() => openDialog(html`<${form} name=${name} />`)}>${children}</button>`;

async function load(length) {
  const { items, more } = await firstOf("agents", "agents", {}, length, ({ name }) => name !== "operator");
  return { rows: items.map((agent) => ({ key: `agent ${agent.name}`, agent })), more };
}

function Panel({ data }) {
  const table = useRef();
  const rows = useSteadyRows(data.rows, table);
  if (rows.length === 0) return html`<${Empty}>No agents yet. Add one with <code>disco-bus agent add NAME</code>.<//>`;
  return html`<div class="actions">
    <${Opens} form=${Stop}>Stop all<//>${rows.some(({ agent }) => agent.paused) && html`<${Opens} form=${Resume}>Resume all<//>`}
  </div>
  <table class="card" ref=${table}>
    <thead><tr>${["Agent", ...Object.keys(COLUMNS)].map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<${Row} key=${row.key} row=${row} />`)}</tbody>
  </table>`;
}

function Row({ row: { key, agent, gone } }) {
  const about = agent.status || agent.description;
  return html`<tr data-row=${key} class=${gone ? "gone" : ""}>
    <th scope="row">
      <span class="controls">
        ${agent.paused && html`<${Opens} form=${Resume} name=${agent.name}>Resume<//>`}${!agent.stopped && html`<${Opens} form=${Stop} name=${agent.name}>Stop<//>`}
      </span>
      <a class="name" href="#/search?agent=${agent.name}">${agent.name}</a> ${agent.suspended && html`<${Badge} word="suspended" />`}
      ${agent.stopped ? html`<${Badge} word="stopped" shade="bad" />` : agent.paused && html`<${Badge} word="paused" />`}
      ${about && html`<small class="prose">${about}</small>`}${agent.budget_left && html`<small class="prose">${left(agent.budget_left)} left</small>`}
    </th>
    ${Object.values(COLUMNS).map((cell) => html`<td>${cell(agent)}</td>`)}
  </tr>`;
}
