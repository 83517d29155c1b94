// What a job prints, live.

import { html, memo, useRef } from "../lib/html.js";
import { useLoad } from "../lib/load.js";
import { useFollowing } from "../lib/steady.js";
import { backwards, caughtUp, filled, NOTHING, trimmed } from "../lib/stretch.js";
import { isOpen } from "../lib/words.js";
import { Problem } from "./basics.js";

const PAGE = 200;
const KEPT = 1000;
const TERMINAL_CODE = /\x1b\[[0-?]*[ -/]*[@-~]/g;

export const mayHaveOutput = (message) => message.kind !== "reply" && Boolean(message.attempt || message.picked_up_at || message.round);

export function Output({ message, enabled = true }) {
  const filter = { message: message.id, type: "output" };
  const isFollowing = useRef(() => true);
  async function load(previous = NOTHING) {
    const stretch = await caughtUp(filter, previous, PAGE);
    return isFollowing.current() ? trimmed(stretch, KEPT) : stretch;
  }
  const output = useLoad(load, { enabled, needs: [message.state], live: isOpen(message) || Boolean(message.lease_until) });
  const fill = (gap) => output.change((stretch) => filled(filter, stretch, gap, backwards, PAGE));
  return html`<${Problem} of=${output} />
    ${output.data?.entries.length > 0 && html`<${Screen} entries=${output.data.entries} fill=${fill} isFollowing=${isFollowing} />`}`;
}

function Screen({ entries, fill, isFollowing }) {
  const element = useRef();
  const [following] = useFollowing(element);
  isFollowing.current = () => following.current;
  const draw = (entry) =>
    entry.gap
      ? html`<button key="gap ${entry.after}" onClick=${() => fill(entry)}>${entry.after ? "Show the output left out here" : "Show earlier output"}</button>`
      : html`<${Printed} key=${entry.seq} event=${entry} />`;
  return html`<div class="output" ref=${element} data-scroller tabindex="0" role="group" aria-label="Output"><pre>${entries.map(draw)}</pre></div>`;
}

const Printed = memo(
  ({ event }) => html`<span data-row="output ${event.seq}">${event.data.output.map((piece) => html`<span class=${piece.stream}>${textOf(piece)}</span>`)}</span>`,
);

function textOf({ text = "", base64 = "" }) {
  const whole = base64.replace(/=+$/, "");
  const bytes = Uint8Array.from(atob(whole.length % 4 === 1 ? whole.slice(0, -1) : whole), (character) => character.charCodeAt(0));
  return (text + new TextDecoder().decode(bytes)).replace(TERMINAL_CODE, "").replace(/\r\n?/g, "\n");
}
