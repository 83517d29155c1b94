// The operator's place in each view, for this tab: it outlasts Back and a reload, and ends with the session.

import { useLayoutEffect, useState } from "./html.js";
import { afterRedraw, firstInSight } from "./steady.js";

const PREFIX = `disco-bus place ${location.pathname} `;
history.scrollRestoration = "manual"; // The browser would try before the rows are there.

export const recall = (name) => JSON.parse(sessionStorage.getItem(PREFIX + name));
export const remember = (name, value) => sessionStorage.setItem(PREFIX + name, JSON.stringify(value));

export function forgetPlaces() {
  for (const key of Object.keys(sessionStorage)) if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
}

export function useKept(name, initial) {
  const [value, setValue] = useState(() => recall(name) ?? initial);
  return [value, (next) => (remember(name, next), setValue(next))];
}

/** Once `ready`, scrolls to the row that was at the top when this place was left. */
export function useScrollPlace(place, ready) {
  useLayoutEffect(() => {
    if (!ready) return;
    const name = `scroll ${place}`;
    const { row, top, y } = recall(name) ?? { y: 0 };
    afterRedraw(() => {
      const element = y > 0 && row && document.querySelector(`[data-row="${CSS.escape(row)}"]`);
      scrollTo(0, element ? scrollY + element.getBoundingClientRect().top - top : y);
    });
    function note() {
      const element = firstInSight();
      remember(name, { row: element?.dataset.row, top: element?.getBoundingClientRect().top, y: scrollY });
    }
    addEventListener("scroll", note);
    return () => removeEventListener("scroll", note);
  }, [place, ready]);
}
