// The dialogs that stop agents, start them again, or let one spend more. Each asks first, since a tap may be a slip.

import { post } from "../lib/api.js";
import { counted, left } from "../lib/amounts.js";
import { html } from "../lib/html.js";
import { Form, Title } from "./overlays.js";

const Confirm = ({ title, verb, submit, children }) => html`<${Form} verb=${verb} submit=${submit}>
  <${Title}>${title}<//><p tabindex="-1" autofocus>${children}</p>
<//>`;

const pathOf = (name, verb) => (name ? `agents/${name}/${verb}` : verb);

/** With no `name`, this and `Resume` are for every agent. */
export function Stop({ name }) {
  const who = name ?? "every agent";
  const submit = async () => `Stopped ${who}, holding ${counted((await post(pathOf(name, "pause"), { now: true })).messages, "message")}.`;
  return html`<${Confirm} title="Stop ${who}?" verb="Stop ${who}" submit=${submit}>
    Work in hand is ended and handed back, and mail waits until you resume. Work that must run once fails. What was already pushed to a webhook or a remote agent runs on.
  <//>`;
}

export function Resume({ message, name = message?.to }) {
  async function submit() {
    const { agents, messages } = await post(pathOf(name, "resume"));
    return `Resumed ${name ?? counted(agents, "agent")}, releasing ${counted(messages, "message")}.`;
  }
  return html`<${Confirm} title="Resume ${name ?? "the agents"}?" verb="Resume" submit=${submit}>
    Held mail is released in order.${!name && " Agents that were paused one by one stay paused."}
  <//>`;
}

export function AllowMore({ message, name = message.to }) {
  const submit = async (_, key) => `${name} has one more budget for this window. Left: ${left(await post(pathOf(name, "allow"), { key }))}.`;
  return html`<${Confirm} title="Allow ${name} more?" verb="Allow one more budget" submit=${submit}>
    It gets its whole budget once more, for the length of one window.
  <//>`;
}
