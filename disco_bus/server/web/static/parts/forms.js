// The dialogs of the actions that need a look or a few words first.

import { firstOf, post, session, wholeMessage } from "../lib/api.js";
import { html, useState } from "../lib/html.js";
import { useLoad } from "../lib/load.js";
import { standing } from "../lib/words.js";
import { Field, Problem } from "./basics.js";
import { Contents } from "./body.js";
import { Form, Title } from "./overlays.js";

const MOST_AGENTS = 20_000;
const drafts = new Map(); // By message, so that closing a dialog loses nothing.
session.watch(() => drafts.clear());

const useWhole = (message) => useLoad(() => wholeMessage(message.id), { live: false });
const Whole = ({ of }) => html`<${Problem} of=${of} />${of.data && html`<${Contents} message=${of.data} />`}`;
const About = ({ verb, message }) => html`<${Title}>${verb} “<bdi>${message.subject}</bdi>”<//>`;
const withWarnings = (answer) => [standing(answer), ...(answer.held ? [] : answer.warnings)].join(" ");

export function Release({ message }) {
  const whole = useWhole(message);
  const submit = async (_, key) => standing(await post(`messages/${message.id}/retry`, { key }));
  return html`<${Form} verb="Release it" submit=${submit} ready=${Boolean(whole.data)}>
    <${About} verb="Release" message=${message} />
    <p tabindex="-1" autofocus>It is held: ${message.held.detail}. If you release it, ${message.to} gets this:</p>
    <${Whole} of=${whole} />
  <//>`;
}

export function Cancel({ message }) {
  const submit = async ({ reason }, key) => withWarnings(await post(`messages/${message.id}/cancel`, { reason: reason.trim() || null, key }));
  return html`<${Form} verb="Cancel it" submit=${submit}>
    <${About} verb="Cancel" message=${message} />
    <${Field} label="Reason (optional)"><input name="reason" maxlength="2000" dir="auto" /><//>
  <//>`;
}

const ALLOW_AGAIN = "Allow for this request";

/** An answer that came too late is kept only as a note, and must not read as a success. */
async function decide(message, body, key, done) {
  const sent = await post("ping", { reply_to: message.id, kind: "reply", attempt: message.attempt || null, body, key });
  return sent.kind === "reply" ? done : sent.warnings.join(" ");
}

export function Allow({ message }) {
  const whole = useWhole(message);
  const submit = ({ again }, key) => decide(message, again ? ALLOW_AGAIN : "Allow", key, "Allowed.");
  return html`<${Form} verb="Allow it" submit=${submit} ready=${Boolean(whole.data)}>
    <${Title}><bdi>${message.subject}</bdi><//>
    <p tabindex="-1" autofocus>If you allow it, ${message.from} makes exactly this call:</p>
    <${Whole} of=${whole} />
    ${message.choices.includes(ALLOW_AGAIN) &&
    html`<${Field} label="How often">
      <select name="again"><option value="">This once</option><option value="yes">For the rest of this request</option></select>
    <//>`}
  <//>`;
}

export function Deny({ message }) {
  const submit = ({ reason }, key) => decide(message, `Deny\n${reason}`.trim(), key, "Denied.");
  return html`<${Form} verb="Deny it" submit=${submit}>
    <${About} verb="Deny" message=${message} />
    <${Field} label="Reason (optional), which the assistant is told"><input name="reason" maxlength="2000" dir="auto" /><//>
  <//>`;
}

export function Reassign({ message }) {
  const agents = useLoad(() => firstOf("agents", "agents", {}, MOST_AGENTS, ({ name }) => name !== message.to), { live: false });
  const submit = async ({ to }, key) => standing(await post(`messages/${message.id}/reassign`, { to, key }));
  return html`<${Form} verb="Reassign" submit=${submit} ready=${Boolean(agents.data)}>
    <${About} verb="Reassign" message=${message} /><${Problem} of=${agents} />
    <${Field} label="To">
      <select name="to" required><option value="">Choose an agent</option>${agents.data?.items.map(({ name }) => html`<option>${name}</option>`)}</select>
    <//>
  <//>`;
}

export function Reply({ message }) {
  const whole = useWhole(message);
  const [text, setText] = useState(drafts.get(message.id) ?? "");
  const write = (next) => (drafts.set(message.id, next), setText(next));
  const mine = message.to === "operator";
  const choices = (mine && message.choices) || [];
  const others = [...new Set([message.from, message.to])].filter((name) => name !== "operator");

  /** A choice is the answer's first line. It replaces another choice, and never what was typed. */
  function choose(choice) {
    const [first, ...rest] = text.split("\n");
    const typed = choices.includes(first) ? rest.join("\n") : text;
    write(typed.trim() ? `${choice}\n${typed}` : choice);
  }

  async function submit({ to }, key) {
    if (!text.trim()) throw new Error("Write something first: an answer cannot be blank.");
    // Writing into others' thread is a note, so that it leaves nobody owing the operator an answer.
    const sent = await post("ping", { reply_to: message.id, body: text, key, ...(mine ? {} : { to, kind: "note" }) });
    drafts.delete(message.id);
    return withWarnings(sent);
  }

  return html`<${Form} verb="Send" submit=${submit} ready=${Boolean(whole.data)}>
    <${About} verb="Reply to" message=${message} /><${Whole} of=${whole} />
    ${!mine && html`<${Field} label="To"><select name="to">${others.map((name) => html`<option>${name}</option>`)}</select><//>`}
    <div class="actions choices">${choices.map((choice) => html`<button type="button" dir="auto" onClick=${() => choose(choice)}>${choice}</button>`)}</div>
    <${Field} label="Text"><textarea rows="3" dir="auto" autofocus value=${text} onInput=${(event) => write(event.target.value)} /><//>
  <//>`;
}
