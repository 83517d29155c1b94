// Signing in, and choosing the view from the address.

import { session, signIn, signOut } from "./lib/api.js";
import { html, useLayoutEffect, useRef } from "./lib/html.js";
import { follow, log } from "./lib/live.js";
import { forgetPlaces } from "./lib/place.js";
import { shared, useShared } from "./lib/shared.js";
import { Alert } from "./parts/basics.js";
import { Overlays } from "./parts/overlays.js";
import { render } from "./vendor/preact.js";
import { Feed } from "./views/feed.js";
import { Fleet } from "./views/fleet.js";
import { Report } from "./views/report.js";
import { Search } from "./views/search.js";
import { Thread } from "./views/thread.js";

/** A view is given `match` and `query`, and one with a `tab` is in the header. The first also takes unknown addresses. */
const VIEWS = [
  { title: "Fleet", path: /^\/$/, tab: "#/", View: Fleet },
  { title: "Feed", path: /^\/feed$/, tab: "#/feed", View: Feed },
  { title: "Search", path: /^\/search$/, tab: "#/search", View: Search },
  { title: "Report", path: /^\/report$/, tab: "#/report", View: Report },
  { title: "Thread", path: /^\/thread\/([\w-]+)$/, View: Thread },
];

const route = shared(null);
const complaint = shared(null); // About signing in or out.
const connection = shared("starting"); // Apart from `log`, so that an event does not redraw the whole page.
const epoch = shared(null);
log.watch((position) => {
  connection.set(position.error ? "lost" : position.seq === null ? "starting" : "live");
  epoch.set(position.seq === null ? null : position.epoch);
});

async function arrive() {
  const code = location.hash.match(/^#sign-in=(\w+)$/)?.[1];
  if (code) {
    history.replaceState(null, "", "#/"); // The code leaves the address, and the history, before it is used.
    complaint.set(null);
    const refuse = (error) => session.value || complaint.set(error.code === "unauthorized" ? "That link has been used, or is out of date." : error.message);
    await signIn(code).catch(refuse);
  }
  const [path, query] = location.hash.slice(1).split(/\?(.*)/);
  const view = VIEWS.find((each) => each.path.test(path)) ?? VIEWS[0];
  document.title = `${view.title} · Disco-Bus`;
  route.set({ view, match: path.match(view.path), query: new URLSearchParams(query) });
}

const Header = ({ children }) => html`<header>
  <a class="brand" href="#/"><img src="static/icon.svg" alt="" width="22" height="22" />Disco-Bus</a>${children}
</header>`;

function App() {
  const [here, token] = [useShared(route), useShared(session)];
  return here && (token ? html`<${SignedIn} here=${here} />` : html`<${SignIn} />`);
}

function SignedIn({ here: { view, match, query } }) {
  const [state, era, main] = [useShared(connection), useShared(epoch), useRef()];
  useLayoutEffect(follow, []);
  useLayoutEffect(() => main.current.focus({ preventScroll: true }), [view]);
  const leave = () => signOut().catch(() => complaint.set("This browser has forgotten its session, but the bus could not be told to end it."));
  const tab = (each) => each.tab && html`<a href=${each.tab} aria-current=${each === view ? "page" : null}>${each.title}</a>`;
  return html`<${Header}>
      <nav aria-label="Views">${VIEWS.map(tab)}</nav>
      <span id="connection" role="status" class=${state === "live" ? "online" : "bad"}>${{ live: "Live", lost: "Reconnecting…" }[state]}</span>
      <button class="plain" onClick=${leave}>Sign out</button>
    <//>
    <main tabindex="-1" ref=${main}>
      ${era === null ? state === "lost" && html`<${Alert}>${log.value.error?.message}<//>` : html`<${view.View} key=${era} match=${match} query=${query} />`}
    </main>
    <${Overlays} />`;
}

function SignIn() {
  const said = useShared(complaint);
  useLayoutEffect(forgetPlaces, []);
  return html`<${Header} />
    <main><section class="card sign-in">
      <h1>Sign in</h1>${said && html`<${Alert}>${said}<//>`}
      <p>Run <code>disco-bus open</code> on the watcher's machine. It opens a link that works once.</p>
    </section></main>`;
}

addEventListener("hashchange", arrive);
render(html`<${App} />`, document.querySelector("#app"));
arrive();
