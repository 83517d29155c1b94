// Keeping a component's data fresh.

import { useLayoutEffect, useMemo, useRef, useState } from "./html.js";
import { log, sleep } from "./live.js";
import { stillness } from "./steady.js";

const RETRY_MS = 3000;

/**
 * `load(previous)` runs at once, when `needs` change and, if `live`, as the log grows, at most once in `everyMs`.
 * `change(step)` is for what the operator asks for. Steps run one at a time, each on the last one's result.
 */
export function useLoad(load, { needs = [], live = true, everyMs = 0, enabled = true } = {}) {
  const [state, setState] = useState({});
  const latest = useRef();
  latest.current = { load, everyMs };
  const loader = useMemo(() => newLoader(latest, setState), []);
  useLayoutEffect(() => void (enabled && loader.reload()), [enabled, ...needs]);
  useLayoutEffect(() => (enabled && live ? log.watch(({ error }) => error || loader.refresh()) : undefined), [enabled, live]);
  useLayoutEffect(() => () => (latest.current = null), []);
  return { ...state, reload: loader.reload, change: loader.change };
}

function newLoader(latest, show) {
  let [state, queue, due, loadedAt] = [{}, Promise.resolve(), false, 0];

  const inTurn = (step) =>
    (queue = queue.then(async () => {
      try {
        if (latest.current) state = { data: await step(state.data) };
      } catch (error) {
        state = { data: state.data, error };
        if (["unreachable", "unavailable"].includes(error.code)) setTimeout(() => log.value.error || refresh(), RETRY_MS);
      }
    }));

  function load(previous) {
    [due, loadedAt] = [false, performance.now()];
    return latest.current.load(previous);
  }

  async function refresh() {
    if (due || !latest.current) return;
    due = true;
    await sleep(loadedAt + latest.current.everyMs - performance.now());
    await inTurn(load);
    await stillness();
    show(state);
  }

  const change = (step) => inTurn(step).then(() => show(state));
  return { refresh, change, reload: () => change(load) };
}

/** Whether an element is in sight or near it, for what is worth loading only then. */
export function useNear(element) {
  const [near, setNear] = useState(false);
  useLayoutEffect(() => {
    const root = element.current.closest("[data-scroller]");
    const observer = new IntersectionObserver((seen) => setNear(seen.at(-1).isIntersecting), { root, rootMargin: "400px" });
    observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return near;
}
