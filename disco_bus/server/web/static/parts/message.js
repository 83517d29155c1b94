// One message: in a dialog, in a list, and what is said under it in a thread.

import { get, wholeMessage } from "../lib/api.js";
import { html, useRef } from "../lib/html.js";
import { useLoad, useNear } from "../lib/load.js";
import { condition, isError, isOpen, linkTo, linkToId } from "../lib/words.js";
import { Actions } from "./actions.js";
import { Badge, Changing, Clock, Parties, Problem } from "./basics.js";
import { Contents, download, ErrorText } from "./body.js";
import { mayHaveOutput, Output } from "./output.js";
import { Close, openDialog, Title } from "./overlays.js";
import { mayHaveRounds, Rounds } from "./rounds.js";

const INPUTS_NAMED = 10;

export const openMessage = (message) => openDialog(html`<${MessageDialog} summary=${message} />`);

function MessageDialog({ summary }) {
  const whole = useLoad(() => wholeMessage(summary.id), { live: false });
  const message = whole.data;
  return html`<${Title}><bdi>${summary.subject}</bdi><//>
    <p class="muted" tabindex="-1" autofocus>${summary.kind} ${summary.tracking_id}</p>
    <${Problem} of=${whole} />
    ${!message && html`<div class="actions"><${Close} /></div>`}
    ${message &&
    html`<${Contents} message=${message} />
      ${mayHaveRounds(message) && html`<${Rounds} message=${message} />`}
      ${mayHaveOutput(message) && html`<${Output} message=${message} />`}
      <${Actions} message=${message}>
        ${message.body !== null && html`<button onClick=${() => download(message)}>Download</button>`}<${Close} />
      <//>`}`;
}

export const MessageLink = ({ message, badge = html`<${Badge} word=${condition(message)} />` }) => html`
  <a class="row" href=${linkTo(message)}>
    <div class="line"><${Clock} at=${message.created_at} />${badge}<${Parties} message=${message} /></div>
    <bdi class="subject">${message.subject}</bdi>
    ${message.from !== "bus" && message.preview && html`<span class="preview">${message.preview}</span>`}
  </a>`;

const needsWhy = (message) => ["SENT", "FAILED"].includes(message.state) || (message.kind === "request" && isOpen(message)) || isError(message);

export const hasNotes = (message) => needsWhy(message) || mayHaveOutput(message) || Boolean(message.after);

/** They are loaded only near the screen, so a thread can have any number. */
export function Notes({ message }) {
  const element = useRef();
  const near = useNear(element);
  return html`<div class="notes" ref=${element}>
    ${message.after && html`<${After} step=${message} enabled=${near} />`}
    ${mayHaveOutput(message) && html`<${Output} message=${message} enabled=${near} />`}
    ${needsWhy(message) && html`<${Why} message=${message} enabled=${near} />`}
  </div>`;
}

/** What a step comes after. Those requests are often in other threads. */
function After({ step, enabled }) {
  const summaryOf = async (id) => (await get("events", { message: id, limit: 1, expand: true })).events[0]?.message;
  const load = () => Promise.all(step.after.slice(0, INPUTS_NAMED).map((id) => summaryOf(id).catch(unlessPruned)));
  const { data = [] } = useLoad(load, { enabled, live: isOpen(step), everyMs: 3000, needs: [step.state] });
  const title = step.held?.reason === "after" ? "Waits for" : "Comes after";
  const link = (id, input) =>
    input
      ? html`<a href=${linkTo(input)}><bdi>${input.subject}</bdi></a> <span class="parties">to ${input.to}</span> <${Badge} word=${condition(input)} />`
      : html`<a href=${linkToId(id)}>Request ${id}</a>`;
  return html`<aside class="after">
    <strong>${title}</strong>
    <ul aria-label=${title}>${step.after.map((id, index) => html`<li key=${id} class=${index < INPUTS_NAMED ? "" : "brief"}>${link(id, data[index])}</li>`)}</ul>
  </aside>`;
}

function unlessPruned(error) {
  if (error.code !== "not_found") throw error;
}

function Why({ message, enabled }) {
  const why = useLoad(() => get(`messages/${message.id}/why`), { enabled, everyMs: 3000, needs: [message.state, message.to] });
  const { summary = why.error?.message ?? "…", chain = [], cycle = [], error_text: errorText } = why.data ?? {};
  const links = (cycle.length ? chain : chain.slice(1).filter(({ id }) => !message.after?.includes(id))).map(
    (each) => html`<li key=${each.id}><a href=${linkTo(each)}><bdi>${each.subject}</bdi></a> <${Parties} message=${each} /></li>`,
  );
  return html`<aside class="why">
    <p><strong>Why: </strong><${Changing} text=${summary} /></p>
    ${links.length > 0 && html`<ol aria-label=${cycle.length ? "The requests in the cycle" : "What it waits on"}>${links}</ol>`}
    <${ErrorText} text=${errorText} />
    <${Actions} message=${message} />
  </aside>`;
}
