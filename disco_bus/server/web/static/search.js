// Search. Its filters live in the address, so a search can be bookmarked and Back returns to it.

import { get } from "./api.js";
import { empty, field, fill, h, options } from "./dom.js";
import { badge, clock, condition, parties, threadLink } from "./words.js";

const CHOICES = {
  state: ["SENT", "DELIVERED", "PICKED_UP", "REPLIED", "FAILED", "CANCELLED"],
  kind: ["request", "reply", "note"],
  outcome: ["done", "declined", "error"],
};
const HINTS = { agent: "either party", from: "", to: "", since: "2h, or a date", until: "" };

export function searchView(parameters) {
  const known = ["q", ...Object.keys(HINTS), ...Object.keys(CHOICES)];
  const wanted = Object.fromEntries(known.map((name) => [name, parameters.get(name) ?? ""]));
  const results = h("div");
  const earlier = [];
  let cursor = null;
  const view = { title: "Search", refresh, live: false };

  function filter(name) {
    const input = CHOICES[name] ? h("select", { name }, options(["", ...CHOICES[name]])) : h("input", { name, placeholder: HINTS[name], autocapitalize: "none" });
    input.value = wanted[name];
    return field(name[0].toUpperCase() + name.slice(1), input);
  }

  function onsubmit(event) {
    event.preventDefault();
    const given = [...new FormData(event.target)].map(([name, value]) => [name, value.trim()]).filter(([, value]) => value);
    const address = `#/search?${new URLSearchParams(given)}`;
    if (address === location.hash) view.update();
    else location.hash = address;
  }

  function turnTo(next) {
    cursor = next;
    view.update().then(() => results.querySelector("a")?.focus());
  }

  async function refresh() {
    const page = await get("search", { ...wanted, limit: 30, cursor });
    const newer = earlier.length > 0 && h("button", { onclick: () => turnTo(earlier.pop()) }, "Newer");
    const older = page.next && h("button", { onclick: () => earlier.push(cursor) && turnTo(page.next) }, "Older");
    const nothing = empty("No message matches. Every word must occur, and quotes make a phrase.");
    fill(results, page.messages.length ? h("ol.rows", null, page.messages.map(row)) : nothing, h("div.actions", null, newer, older));
  }

  const words = h("input", { name: "q", type: "search", value: wanted.q, "aria-label": "Words to find", placeholder: "Words, a ticket number, a tracking id" });
  const filtered = known.slice(1).some((name) => wanted[name]);
  const filters = h("details", { open: filtered }, h("summary", null, "Filters"), h("div.filters", null, known.slice(1).map(filter)));
  const form = h("form", { role: "search", onsubmit }, h("div.query", null, words, h("button.primary", null, "Search")), filters);
  view.element = h("section", null, h("h1", null, "Search"), form, results);
  return view;
}

function row(message) {
  const head = h("div.line", null, clock(message.created_at), badge(condition(message)), parties(message));
  const preview = message.from !== "bus" && message.preview && h("span.preview", null, message.preview);
  return h("li", null, h("a.row", { href: threadLink(message) }, head, h("span.subject", null, message.subject), preview));
}
