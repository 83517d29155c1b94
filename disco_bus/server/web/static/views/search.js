// Search. Its filters and its page live in the address, so a search can be bookmarked, and Back returns to it.

import { get } from "../lib/api.js";
import { html, useLayoutEffect, useRef, useState } from "../lib/html.js";
import { useLoad } from "../lib/load.js";
import { useScrollPlace } from "../lib/place.js";
import { moment, ZONE } from "../lib/times.js";
import { Empty, Field, Problem } from "../parts/basics.js";
import { MessageLink } from "../parts/message.js";

const PAGE = 30;
const CHOICES = {
  state: ["SENT", "DELIVERED", "PICKED_UP", "REPLIED", "FAILED", "CANCELLED"],
  kind: ["request", "reply", "note"],
  outcome: ["done", "declined", "error"],
};
const HINTS = { agent: "either party", from: "", to: "", since: "2h, or a date", until: "2h, or a date" };
const FILTERS = [...Object.keys(HINTS), ...Object.keys(CHOICES)];
const addressOf = (values) => `#/search?${new URLSearchParams(Object.entries(values).filter(([, value]) => value))}`;

export function Search({ query }) {
  const wanted = Object.fromEntries(["q", ...FILTERS].map((name) => [name, query.get(name) ?? ""]));
  const cursors = query.get("page")?.split("-") ?? []; // Each earlier page's too, for the way back.
  const [form, filters] = [useRef(), useRef()];
  const [repeats, setRepeats] = useState(0);
  useLayoutEffect(() => {
    for (const [name, value] of Object.entries(wanted)) form.current.elements[name].value = value;
    filters.current.open ||= FILTERS.some((name) => wanted[name]);
  }, [query]);

  function onSubmit(event) {
    event.preventDefault();
    const address = addressOf(Object.fromEntries([...new FormData(event.target)].map(([name, value]) => [name, value.trim()])));
    if (address === location.hash) setRepeats(repeats + 1);
    else location.hash = address;
  }
  const filter = (name) => html`<${Field} label=${name[0].toUpperCase() + name.slice(1)}>
    ${CHOICES[name]
      ? html`<select name=${name}>${["", ...CHOICES[name]].map((value) => html`<option value=${value}>${value.toLowerCase().replace("_", " ") || "any"}</option>`)}</select>`
      : html`<input name=${name} placeholder=${HINTS[name]} autocapitalize="none" />`}
  <//>`;

  return html`<h1>Search</h1>
    <form role="search" ref=${form} onSubmit=${onSubmit}>
      <div class="query">
        <input name="q" type="search" dir="auto" maxlength="500" aria-label="Words to find" placeholder="Words, a ticket number, a tracking id" />
        <button class="primary">Search</button>
      </div>
      <details ref=${filters}>
        <summary>Filters</summary>
        <div class="filters">${FILTERS.map(filter)}</div>
        <small>Times are in ${ZONE}, as everywhere on this page.</small>
      </details>
    </form>
    <${Results} key="${query} ${repeats}" wanted=${wanted} cursors=${cursors} place="search ${query}" />`;
}

function Results({ wanted, cursors, place }) {
  const times = { since: moment(wanted.since, false), until: moment(wanted.until, true) };
  const results = useLoad(() => get("search", { ...wanted, ...times, limit: PAGE, cursor: cursors.at(-1) }), { live: false });
  const page = results.data;
  useScrollPlace(place, Boolean(page));
  if (!page) return html`<${Problem} of=${results} />`;
  const turn = (label, to) => html`<a class="button" href=${addressOf({ ...wanted, page: to.join("-") })}>${label}</a>`;
  return html`<ol class="rows">${page.messages.map((message) => html`<li key=${message.id} data-row="message ${message.id}"><${MessageLink} message=${message} /></li>`)}</ol>
    ${page.messages.length === 0 && html`<${Empty}>No message matches. Every word must occur, and quotes make a phrase.<//>`}
    <div class="actions">${cursors.length > 0 && turn("Newer", cursors.slice(0, -1))}${page.next && turn("Older", [...cursors, page.next])}</div>`;
}
