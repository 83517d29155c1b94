// Following the end of the log. Only its position is kept: each view then asks the bus for just what it shows.

import { get } from "./api.js";
import { shared } from "./shared.js";

const BREATH_MS = 400;
const LONGEST_PAUSE_MS = 4000;
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** It is set anew whenever it is time to look again. `epoch` counts the times that a restore made the log shorter. */
export const log = shared({ seq: null, epoch: 0, error: null });

async function nextPosition({ seq, epoch, error }) {
  if (seq !== null) {
    try {
      const page = await get("events", { after: seq, limit: 1, wait: error ? 0 : 25 });
      if (!page.more) return { seq: page.next, epoch };
    } catch (refusal) {
      if (refusal.code !== "conflict") throw refusal;
      epoch++;
    }
  }
  return { seq: (await get("events", { tail: 0 })).next, epoch };
}

/** Runs until the function that it returns is called. */
export function follow() {
  let stopped = false;
  (async () => {
    for (let pause = BREATH_MS; !stopped; await sleep(pause)) {
      const position = await nextPosition(log.value).catch((error) => ({ ...log.value, error }));
      if (!stopped) log.set(position);
      pause = position.error ? Math.min(2 * pause, LONGEST_PAUSE_MS) : BREATH_MS;
    }
  })();
  return () => {
    stopped = true;
    log.set({ seq: null, epoch: 0, error: null });
  };
}
