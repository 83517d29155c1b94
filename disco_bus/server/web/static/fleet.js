// The first view: what needs attention, and every agent.

import { actionsFor } from "./actions.js";
import { get } from "./api.js";
import { empty, h, redraw } from "./dom.js";
import { age, badge, parties, threadLink, troubleWords } from "./words.js";

const PAGE = 20;
const MOST = 500;

export function fleetView() {
  const element = h("div.columns");
  const shown = { stuck: PAGE, agents: 50 };
  const view = { title: "Fleet", element, refresh };

  async function refresh() {
    const [status, inbox] = await Promise.all([get("status", { limit: shown.stuck }), get("inbox", { filter: "owed", limit: shown.stuck })]);
    const total = Object.values(status.counts).reduce((sum, count) => sum + count, 0);
    const asked = inbox.messages.filter((message) => !status.stuck.some((stuck) => stuck.id === message.id));
    const counts = Object.entries(status.counts).filter(([, count]) => count);
    const agents = status.agents.filter((agent) => agent.name !== "operator");
    redraw(
      element,
      h(
        "section",
        null,
        h("h1", null, "Needs attention"),
        total > 0 && h("p.muted", null, counts.map(([trouble, count]) => `${count.toLocaleString()} ${troubleWords(trouble)}`).join(" · ")),
        asked.map((message) => card(message, "asks you", message.preview)),
        status.stuck.map((message) => card(message, message.trouble, message.why)),
        total + asked.length === 0 && empty("Nothing is stuck, and nobody is waiting for you."),
        more("stuck", Math.max(total, inbox.total)),
      ),
      h(
        "section",
        null,
        h("h1", null, "Agents"),
        agents.length ? agentTable(agents.slice(0, shown.agents)) : empty("No agents yet. Add one with ", h("code", null, "disco-bus agent add NAME"), "."),
        more("agents", agents.length),
      ),
    );
  }

  function more(list, total) {
    if (total <= shown[list]) return null;
    if (shown[list] >= MOST) return h("p.muted", null, `These are the first ${MOST}. `, h("a", { href: "#/search" }, "Search"), " finds the rest.");
    const onclick = () => {
      shown[list] = Math.min(MOST, 2 * shown[list]);
      view.update();
    };
    return h("button", { onclick, "data-key": `more ${list}` }, "Show more");
  }

  return view;
}

function card(message, trouble, text) {
  const link = h("a.subject", { href: threadLink(message), "data-key": `open ${message.id}` }, message.subject);
  return h("article.card", null, h("div.line", null, badge(trouble), parties(message)), link, h("p", null, text), actionsFor(message));
}

function agentTable(agents) {
  const heads = ["Agent", "Seen", "Unread", "Owed", "Oldest"].map((name) => h("th", { scope: "col" }, name));
  return h("table.card", null, h("thead", null, h("tr", null, heads)), h("tbody", null, agents.map(agentRow)));
}

function agentRow(agent) {
  const link = h("a", { href: `#/search?agent=${agent.name}`, "data-key": `agent ${agent.name}` }, agent.name);
  const seen = agent.online ? h("span.online", null, "online") : agent.last_seen ? `${age(agent.last_seen)} ago` : "never";
  const about = agent.status || agent.description;
  const name = h("th", { scope: "row" }, link, " ", agent.suspended && badge("suspended"), agent.paused && badge("paused"), about && h("small", null, about));
  const cells = [seen, agent.backlog.toLocaleString(), agent.owed.toLocaleString(), agent.oldest_open_at ? age(agent.oldest_open_at) : "–"];
  return h("tr", null, name, cells.map((cell) => h("td", null, cell)));
}
