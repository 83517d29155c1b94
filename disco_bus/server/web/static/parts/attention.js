// Fleet's first panel: faults, then questions to the operator, then stuck mail.

import { FAULT_TITLES } from "../events.js";
import { firstOf, get, MOST_A_PAGE, post, wholeMessage } from "../lib/api.js";
import { html, useRef } from "../lib/html.js";
import { useSteadyRows } from "../lib/steady.js";
import { isError, isQuestion, linkTo, troubleWords } from "../lib/words.js";
import { Action, Actions } from "./actions.js";
import { Badge, Changing, Clock, Empty, Parties } from "./basics.js";
import { Body, ErrorText } from "./body.js";
import { AllowMore } from "./controls.js";
import { fileCount } from "./files.js";
import { openMessage } from "./message.js";
import { openDialog } from "./overlays.js";

export const attention = { name: "attention", title: "Needs attention", first: 20, load, Panel };

async function load(length, previous) {
  const [status, asked] = await Promise.all([
    get("status", { limit: Math.min(length, MOST_A_PAGE) }),
    firstOf("inbox", "messages", { filter: "owed" }, length),
  ]);
  // A question that goes stale is in both lists. It keeps its place in the first.
  const messages = new Map([...asked.items, ...status.stuck].map((message) => [message.id, message]));
  const known = new Map(previous?.rows.map((row) => [row.key, row]));
  const cards = await Promise.all([...messages.values()].map((message) => rowOf(message, known)));
  const faults = status.faults.map((fault) => ({ key: `fault ${fault.id}`, Card: FaultCard, fault }));
  const counts = [["fault", faults.length], ["asking you", asked.total], ...Object.entries(status.counts)].filter(([, count]) => count);
  const stuck = Object.values(status.counts).reduce((sum, count) => sum + count, 0);
  const [cut, atLimit] = [stuck > status.stuck.length, length >= MOST_A_PAGE];
  return { rows: [...faults, ...cards], counts, more: asked.more || (cut && !atLimit), unlisted: cut && atLimit };
}

/** A question's body and an error's text come with the list, so that no card grows once it is shown. */
async function rowOf(message, known) {
  const key = `message ${message.id}`;
  const version = `${message.state === "FAILED" && message.delivery_failed_at} ${isError(message)}`;
  const row = { key, Card: MessageCard, message, version };
  if (!isQuestion(message) && !isError(message) && message.error?.reason !== "handler") return row;
  const before = known.get(key);
  return { ...row, whole: (before?.version === version && before.whole) || (await wholeMessage(message.id)) };
}

function Panel({ data: { rows, counts, unlisted } }) {
  const list = useRef();
  const shown = useSteadyRows(rows, list);
  const words = (trouble, count) => `${count.toLocaleString()} ${trouble === "fault" && count > 1 ? "faults" : troubleWords(trouble)}`;
  return html`<p class="counts">${counts.map((each) => words(...each)).join(" · ")}</p>
    <div ref=${list}>
      ${shown.map((row) => html`<article key=${row.key} data-row=${row.key} class="card ${row.gone ? "gone" : ""}">
        <${row.Card} row=${row} />${row.gone && html`<span class="cleared">No longer listed</span>`}
      </article>`)}
    </div>
    ${shown.length === 0 && html`<${Empty}>Nothing is stuck, and nobody is waiting for you.<//>`}
    ${unlisted && html`<p class="muted">Only the first ${MOST_A_PAGE} stuck messages are listed. <a href="#/search">Search</a> finds the rest.</p>`}`;
}

function FaultCard({ row: { fault, gone } }) {
  const dismiss = () => post(`faults/${encodeURIComponent(fault.id)}/dismiss`).then(() => "Dismissed.");
  const name = fault.id.split(":").at(-1);
  const pause = () => post(`schedules/${name}/pause`, { owner: fault.agent }).then(() => `${name} is paused.`);
  return html`<div class="line"><${Badge} word="fault" /><strong>${FAULT_TITLES[fault.kind]}</strong>${fault.agent && html`<span class="name">${name}</span>`}<${Clock} at=${fault.since} /></div>
    <p class="prose">${fault.text}</p>
    <div class="actions">
      ${fault.kind === "budget" && html`<${Action} run=${async () => openDialog(html`<${AllowMore} name=${fault.agent} />`)} off=${gone}>Allow more<//>`}
      ${fault.kind === "schedule" && html`<${Action} run=${pause} off=${gone}>Pause it<//>`}
      <${Action} run=${dismiss} off=${gone}>Dismiss<//>
    </div>`;
}

function MessageCard({ row: { message, whole, gone } }) {
  const [asks, trouble] = [isQuestion(message), message.trouble ?? message.late];
  return html`<div class="line">
      ${asks && html`<${Badge} word="asks you" shade="accent" />`}${trouble && html`<${Badge} word=${trouble} />`}<${Parties} message=${message} />
    </div>
    <a class="subject" href=${linkTo(message)}><bdi>${message.subject}</bdi></a>
    ${asks ? html`<${Body} json=${whole.json} />` : html`<p><${Changing} text=${message.why} /></p><${ErrorText} text=${whole?.error_text} />`}
    <${Actions} message=${message} off=${gone}>
      ${(message.files || message.after) && html`<button onClick=${() => openMessage(message)}>See ${message.files ? fileCount(message) : "inputs"}</button>`}
    <//>`;
}
