// Signing in, choosing the view from the address, and keeping it fresh.
// A view is {title, element, refresh(), live?, cares?(events)}; it is given `update()`, which also shows errors.

import { get, isSignedIn, signIn, signOut } from "./api.js";
import { fill, h, problem, toast } from "./dom.js";
import { feedView } from "./feed.js";
import { fleetView } from "./fleet.js";
import { follow, inTurn } from "./live.js";
import { searchView } from "./search.js";
import { threadView } from "./thread.js";

const [main, nav, connection, leave] = ["main", "nav", "#connection", "#sign-out"].map((each) => document.querySelector(each));
let view = null;
let following = null;

function viewFor(path, parameters) {
  const thread = path.match(/^\/thread\/([\w-]+)$/);
  if (thread) return threadView(thread[1]);
  return path === "/feed" ? feedView() : path === "/search" ? searchView(parameters) : fleetView();
}

async function route() {
  const code = location.hash.match(/^#sign-in=(\w+)$/)?.[1];
  let refusal = null;
  if (code) {
    history.replaceState(null, "", "#/"); // The code leaves the address, and the history, before it is used.
    await signIn(code).catch((error) => (refusal = error));
  }
  nav.hidden = leave.hidden = !isSignedIn();
  if (!isSignedIn()) return showSignIn(refusal);

  const [path, query] = location.hash.slice(1).split(/\?(.*)/);
  const trouble = h("div");
  const current = (view = viewFor(path, new URLSearchParams(query)));
  current.update = inTurn(async () => {
    try {
      await startFollowing();
      await current.refresh();
      fill(trouble);
    } catch (error) {
      fill(trouble, problem(error, current.update));
    }
  });
  document.title = `${current.title} · Disco-Bus`;
  for (const link of nav.children) link.ariaCurrent = link.hash === `#${path || "/"}` ? "page" : null;
  fill(main, trouble, current.element).focus({ preventScroll: true });
  await current.update();
}

/** The log's end is noted before the first view is read, so that nothing can fall between the two. */
async function startFollowing() {
  if (following) return;
  const { next } = await get("events", { tail: 0 });
  const hear = (events) => view && view.live !== false && (view.cares?.(events) ?? true) && view.update();
  following ??= follow(next, hear, showConnection).finally(() => (following = null));
  showConnection(true);
}

function showConnection(up) {
  connection.className = up ? "online" : "bad";
  fill(connection, isSignedIn() && (up ? "Live" : "Reconnecting…"));
}

function showSignIn(refusal) {
  view = null;
  fill(connection);
  const expired = refusal?.code === "unauthorized" ? new Error("That link has been used, or is out of date.") : refusal;
  const how = h("p", null, "Run ", h("code", null, "disco-bus open"), " on the watcher's machine. It opens a link that works once.");
  fill(main, h("section.card.sign-in", null, h("h1", null, "Sign in"), expired && problem(expired), how));
}

leave.onclick = () => signOut().catch((error) => toast(error.message));
addEventListener("hashchange", route);
addEventListener("signedout", route);
route();
