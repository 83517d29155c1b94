// A goal's rounds as they come, apart from its other progress, and its reply in words.

import { get } from "../lib/api.js";
import { html } from "../lib/html.js";
import { useLoad } from "../lib/load.js";
import { isOpen } from "../lib/words.js";
import { Problem } from "./basics.js";

const PAGE = 500;
const MOST_PAGES = 20;
const ROUND = /^Round \d+: (kept|undone|changed nothing)/;
const REPORT = ["branch", "commit", "reached", "rounds", "stopped", "summary"].join();

export const mayHaveRounds = (message) => message.kind === "request" && Boolean(message.progress);

export const summaryIn = (body) => typeof body?.summary === "string" && Object.keys(body).sort().join() === REPORT && body.summary;

export function Rounds({ message, enabled = true }) {
  async function load({ after = 0, rounds = [] } = {}) {
    for (let pages = 0, more = true; more && pages < MOST_PAGES; pages++) {
      const page = await get("events", { message: message.id, type: "progress", after, limit: PAGE });
      rounds = [...rounds, ...page.events.filter(({ data }) => ROUND.test(data.text))];
      ({ next: after, more } = page);
    }
    return { after, rounds };
  }
  const found = useLoad(load, { enabled, needs: [message.state], live: isOpen(message) });
  const rounds = found.data?.rounds ?? [];
  return html`<${Problem} of=${found} />
    ${rounds.length > 0 &&
    html`<aside class="after">
      <strong>Rounds</strong>
      <ul aria-label="Rounds">${rounds.map(({ seq, data }) => html`<li key=${seq}><bdi>${data.text}</bdi></li>`)}</ul>
    </aside>`}`;
}
