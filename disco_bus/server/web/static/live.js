// Following the log. It resumes from the last `seq`, so a dropped connection misses nothing.

import { get, isSignedIn } from "./api.js";

const PAGE = 200;
const BREATH_MS = 400;
const LONGEST_PAUSE_MS = 8000;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Null if the log ends before `after`, as it may once the bus is restored from an older copy. */
export const eventsAfter = (after, parameters) =>
  get("events", { after, ...parameters }).catch((error) => (error.code === "conflict" ? null : Promise.reject(error)));

/** Starts at the end of the log. `hear` gets each page of events, and an empty one when it is time to look anyway. */
export async function follow(after, hear, showConnection) {
  let pause = 0;
  while (isSignedIn()) {
    try {
      const page = (await eventsAfter(after, { limit: PAGE, expand: true, wait: pause ? 0 : 25 })) ?? (await get("events", { tail: 0 }));
      showConnection(true);
      [after, pause] = [page.next, 0];
      hear(page.events);
      if (!page.more) await sleep(BREATH_MS);
    } catch {
      showConnection(false);
      pause = Math.min(2 * pause || 500, LONGEST_PAUSE_MS);
      await sleep(pause);
    }
  }
}

/** Runs `work` one at a time; calls that arrive meanwhile become one more run. */
export function inTurn(work) {
  let running = null;
  let again = false;
  return () => {
    again = true;
    running ??= (async () => {
      try {
        while (again) {
          again = false;
          await work();
        }
      } finally {
        running = null;
      }
    })();
    return running;
  };
}
