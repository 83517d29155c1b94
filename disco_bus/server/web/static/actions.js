// What the operator can do to a message: the same operations as the command line's.

import { get, newKey, post } from "./api.js";
import { field, fill, h, options, problem, toast } from "./dom.js";

const OPEN = ["SENT", "DELIVERED", "PICKED_UP"];

export function actionsFor(message) {
  const open = OPEN.includes(message.state) && (message.kind === "request" || message.state !== "PICKED_UP");
  const failed = message.state === "FAILED";
  const request = message.kind === "request";
  const button = (label, act) =>
    h("button", { "data-key": `${label} ${message.id}`, onclick: () => act(message).catch((error) => toast(error.message)) }, label);
  return h(
    "div.actions",
    null,
    (failed || (open && message.held)) && button(message.held ? "Release" : "Retry", retry),
    request && (open || failed) && !message.discord_only && button("Reassign", reassign),
    (failed || (open && (message.kind !== "reply" || message.held))) && button("Cancel", cancel),
    message.from !== "bus" && !message.discord_only && button("Reply", reply),
  );
}

async function retry(message) {
  await post(`messages/${message.id}/retry`, { key: newKey() });
  toast(`${message.tracking_id} is on its way again.`);
}

async function cancel(message) {
  const reason = h("input", { maxlength: 2000 });
  ask(`Cancel “${message.subject}”?`, [field("Reason (optional)", reason)], "Cancel it", async (key) => {
    const { warnings } = await post(`messages/${message.id}/cancel`, { reason: reason.value || null, key });
    return ["Cancelled.", ...warnings].join(" ");
  });
}

async function reassign(message) {
  const names = (await get("agents")).agents.map((agent) => agent.name).filter((name) => name !== message.to);
  const to = h("select", { required: true }, options(names));
  ask(`Reassign “${message.subject}”`, [field("To", to)], "Reassign", async (key) => {
    await post(`messages/${message.id}/reassign`, { to: to.value, key });
    return `Reassigned to ${to.value}.`;
  });
}

async function reply(message) {
  const mine = message.to === "operator";
  const text = h("textarea", { rows: 4, required: true });
  const to = h("select", null, options([...new Set([message.from, message.to])].filter((name) => name !== "operator")));
  const choices = (mine ? (message.choices ?? []) : []).map((choice) =>
    h("button", { type: "button", onclick: () => (text.value = choice) }, choice),
  );
  const fields = [!mine && field("To", to), choices.length > 0 && h("div.actions", null, choices), field("Text", text)];
  // Writing into others' thread is a note, so that it leaves nobody owing the operator an answer.
  const how = () => (mine ? {} : { to: to.value, kind: "note" });
  ask(`Reply to “${message.subject}”`, fields, "Send", async (key) => {
    const sent = await post("ping", { reply_to: message.id, body: text.value, key, ...how() });
    return [`Sent to ${sent.to}.`, ...sent.warnings].join(" ");
  });
}

/** A form in a dialog. It stays open on an error, with what was typed and the same key for the next try. */
function ask(title, fields, verb, submit) {
  const key = newKey();
  const trouble = h("div");
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      toast(await submit(key));
      dialog.close();
    } catch (error) {
      fill(trouble, problem(error));
    }
  };
  const close = h("button", { type: "button", onclick: () => dialog.close() }, "Close");
  const buttons = h("div.actions", null, h("button.primary", null, verb), close);
  const form = h("form", { onsubmit }, h("h2", { id: "dialog-title" }, title), fields, trouble, buttons);
  const dialog = h("dialog", { "aria-labelledby": "dialog-title", onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
}
