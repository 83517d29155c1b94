// What the operator can do to a message: the same operations as the command line's.

import { get, newKey, post } from "../lib/api.js";
import { html, useState } from "../lib/html.js";
import { isApproval, isError, isOpen, isOverBudget, isPlanned, isQuestion, standing } from "../lib/words.js";
import { AllowMore, Resume } from "./controls.js";
import { Allow, Cancel, Deny, Reassign, Release, Reply } from "./forms.js";
import { closeDialog, openDialog, toast } from "./overlays.js";

const REST_MS = 1000;
const failed = (message) => message.state === "FAILED";
const pending = (message) => failed(message) || isOpen(message);
const inTrouble = (message) => failed(message) || isError(message) || (isOpen(message) && (message.late || (message.held && !isPlanned(message) && !isOverBudget(message))));
const didNotRun = (message) => failed(message) && message.error.reason === "dependency";
const isPaused = (message) => isOpen(message) && message.held?.reason === "paused";
// A stopped agent picks nothing up, so its mail would only be held again.
const isStopped = (message) => isPaused(message) && message.held.detail.endsWith(" is stopped");
const canRetry = (message) => (failed(message) ? !didNotRun(message) : message.late === "deferred" && message.available_at);
const step = (name, message) => post(`messages/${message.id}/${name}`, { key: newKey() });

/** Each has a dialog as its `form`, or else `run`, which gives the toast. */
const ACTIONS = [
  { label: "Allow", fits: (m) => isApproval(m) && !m.discord_only, form: Allow },
  { label: "Deny", fits: (m) => isApproval(m) && !m.discord_only, form: Deny },
  { label: "Retry", fits: (m) => !m.held && canRetry(m), run: async (m) => standing(await step("retry", m)) },
  { label: "Run its input again", fits: didNotRun, run: mendChain },
  { label: "Resume its agent", fits: isPaused, form: Resume },
  { label: "Release", fits: (m) => pending(m) && m.held && !isStopped(m) && !["suspended", "delay", "after", "fallback", "budget"].includes(m.held.reason), form: Release },
  { label: "Send now", fits: (m) => isPlanned(m) && m.held.reason === "delay", run: async (m) => standing(await step("retry", m)) },
  { label: "Allow more", fits: isOverBudget, form: AllowMore },
  { label: "Send again", fits: isError, run: sendAgain },
  { label: "Reply", fits: (m) => m.from !== "bus" && !m.discord_only && !isPlanned(m) && !isApproval(m), form: Reply },
  { label: "Reassign", fits: (m) => m.kind === "request" && pending(m) && !m.discord_only && !isApproval(m), form: Reassign },
  { label: "Cancel", fits: (m) => failed(m) || (isOpen(m) && (m.kind !== "reply" || ["guardian", "depth"].includes(m.held?.reason))), form: Cancel },
  { label: "Dismiss", fits: (m) => inTrouble(m) && !m.dismissed && !isQuestion(m), run: (m) => step("dismiss", m).then(() => "Dismissed.") },
];

async function sendAgain(message) {
  const { messages, skipped } = await post("replay", { ids: [message.id], include_answered: true, apply: true, key: newKey() });
  return messages.length ? `A copy of ${standing(messages[0])}` : `Nothing was sent: ${skipped[0]}`;
}

/** The steps behind the root of a broken chain follow it by themselves. */
async function mendChain(message) {
  const { chain, summary } = await get(`messages/${message.id}/why`);
  const root = chain.at(-1);
  if (didNotRun(root) || isOpen(root)) return `Nothing was sent: ${summary}`;
  return failed(root) ? standing(await step("retry", root)) : sendAgain(root);
}

/** A button that acts once, however it is tapped. It is never `disabled`, which would drop the keyboard's focus. */
export function Action({ run, off, children }) {
  const [busy, setBusy] = useState(false);
  async function onClick(event) {
    if (busy || off || event.detail > 1) return; // The first tap of that pair may have been on something else.
    setBusy(true);
    const said = await run().catch((error) => error.message);
    if (said) toast(said);
    setTimeout(() => setBusy(false), said ? REST_MS : 0);
  }
  return html`<button type="button" aria-disabled=${Boolean(busy || off)} onClick=${onClick}>${children}</button>`;
}

export function Actions({ message, off, children }) {
  const start = async ({ form, run }) => (form ? openDialog(html`<${form} message=${message} />`) : (closeDialog(), run(message)));
  const fitting = ACTIONS.filter((action) => action.fits(message));
  return html`
    ${message.discord_only && isOpen(message) && html`<p class="warn">This can be answered only in Discord, on its post in #alerts.</p>`}
    <div class="actions">
      ${fitting.map((action) => html`<${Action} key=${action.label} off=${off} run=${() => start(action)}>${action.label}<//>`)}${children}
    </div>`;
}
