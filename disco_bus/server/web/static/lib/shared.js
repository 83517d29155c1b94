// A value that several components follow.

import { useLayoutEffect, useState } from "./html.js";

export function shared(value) {
  const watchers = new Set();
  return {
    get value() {
      return value;
    },
    set(next) {
      if (next === value) return;
      value = next;
      for (const watcher of [...watchers]) watcher(next);
    },
    watch(watcher) {
      watchers.add(watcher);
      return () => watchers.delete(watcher);
    },
  };
}

export function useShared(source) {
  const [, redraw] = useState();
  useLayoutEffect(() => source.watch(() => redraw({})), [source]);
  return source.value;
}
