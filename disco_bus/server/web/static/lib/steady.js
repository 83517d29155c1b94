// Nothing moves under a pointer. News waits for a press to end, a list that is pointed at keeps its order, and each
// redraw scrolls to make up for what it added above. A row takes part by having `data-row`, with its key.

import { options } from "../vendor/preact.js";
import { useEffect, useLayoutEffect, useRef, useState } from "./html.js";
import { sleep } from "./live.js";

const DOUBLE_TAP_MS = 600;
const LONGEST_PRESS_MS = 20_000; // In case its end is never heard.
const AFTER_TOUCH_MS = 3000;
const RESTING_MS = 10_000;
const LOOK_MS = 100;
const MOST_GONE = 20;

let pointer = null;
let stillAt = 0;

function track(event) {
  pointer = { x: event.clientX, y: event.clientY, isMouse: event.pointerType === "mouse", at: performance.now() };
  if (event.type === "pointerdown") stillAt = pointer.at + LONGEST_PRESS_MS;
}
for (const type of ["pointerdown", "pointermove"]) addEventListener(type, track, true);
for (const type of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(type, () => (stillAt = performance.now() + DOUBLE_TAP_MS), true);
document.documentElement.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && (pointer = null));
addEventListener("hashchange", () => (pointer = null));

export async function stillness() {
  while (performance.now() < stillAt) await sleep(LOOK_MS);
}

/** What is under the mouse, unless that has rested for `restMs`, or where a finger was a moment ago. */
export function pointedAt(restMs = RESTING_MS) {
  const isRecent = pointer && performance.now() - pointer.at < (pointer.isMouse ? restMs : AFTER_TOUCH_MS);
  return isRecent ? document.elementFromPoint(pointer.x, pointer.y) : null;
}

export const hasSelection = (element) => Boolean(element) && !getSelection().isCollapsed && getSelection().containsNode(element, true);

export const isInUse = (element, restMs) =>
  Boolean(element) && (element.contains(pointedAt(restMs)) || hasSelection(element) || element.querySelector(":focus-visible") !== null);

/** Draws again shortly, for a component that is holding something back. */
export function useSecondLook(wanted) {
  const [, redraw] = useState();
  useEffect(() => {
    const timer = wanted && setTimeout(() => stillness().then(() => redraw({})), 5 * LOOK_MS);
    return () => clearTimeout(timer);
  });
}

/** Rows, each with a `key`. While their list is in use none moves: one that has left stays as `gone`, and new ones go last. */
export function useSteadyRows(rows, list) {
  const shown = useRef([]);
  let steady = rows;
  if (isInUse(list.current, Infinity)) {
    const [now, before] = [new Map(rows.map((row) => [row.key, row])), new Set(shown.current.map((row) => row.key))];
    const kept = shown.current.map((row) => now.get(row.key) ?? { ...row, gone: true });
    const all = [...kept, ...rows.filter((row) => !before.has(row.key))];
    // A mouse that was left there must not let rows pile up for ever, or keep new ones out.
    steady = all.length <= rows.length + MOST_GONE ? all : isInUse(list.current) ? kept : rows;
  }
  useSecondLook(steady.length !== rows.length || steady.some((row, index) => row !== rows[index]));
  return (shown.current = steady);
}

/** Keeps a scroller at its end while its only child grows, until the operator scrolls up. Gives a ref, and a way to set it. */
export function useFollowing(scroller, initially = true) {
  const following = useRef(initially);
  const [, redraw] = useState();
  const toEnd = () => (scroller.current.scrollTop = scroller.current.scrollHeight);
  function setFollowing(value) {
    redraw((following.current = value));
    if (value) toEnd();
  }
  useLayoutEffect(() => {
    const element = scroller.current;
    let top = element.scrollTop;
    element.onscroll = () => {
      const atEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 8;
      if (atEnd || element.scrollTop < top) redraw((following.current = atEnd));
      top = element.scrollTop;
    };
    const observer = new ResizeObserver(() => {
      const isAimedAt = element.contains(pointedAt()?.closest("button, a") ?? null);
      if (!following.current || isAimedAt || hasSelection(element)) return;
      toEnd();
      top = element.scrollTop;
    });
    observer.observe(element.firstElementChild);
    return () => observer.disconnect();
  }, []);
  return [following, setFollowing];
}

const scrollerOf = (element) => element.parentElement.closest("[data-scroller]") ?? document.scrollingElement;

export function firstInSight(scroller = document.scrollingElement) {
  const top = scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top;
  return [...scroller.querySelectorAll("[data-row]")].find((row) => row.getBoundingClientRect().bottom > top && scrollerOf(row) === scroller);
}

/** For scrolling on purpose from a layout effect, which the redraw would otherwise undo. */
export const afterRedraw = (work) => queueMicrotask(work);

function keepingPlace(redraw) {
  const focused = document.activeElement;
  const aim = pointedAt()?.closest("[data-row], [data-row] :is(a, button)");
  const anchors = [document.scrollingElement, ...document.querySelectorAll("[data-scroller]")].flatMap((scroller) => {
    const staysAtTop = scroller === document.scrollingElement && scroller.scrollTop === 0;
    const anchor = aim && scrollerOf(aim) === scroller ? aim : !staysAtTop && firstInSight(scroller);
    return anchor ? [{ scroller, anchor, top: anchor.getBoundingClientRect().top }] : [];
  });
  redraw();
  for (const { scroller, anchor, top } of anchors) {
    const moved = anchor.getClientRects().length ? anchor.getBoundingClientRect().top - top : 0;
    if (Math.abs(moved) >= 1) scroller.scrollTop += moved;
  }
  if (focused?.isConnected && document.activeElement === document.body) focused.focus({ preventScroll: true }); // Moving a row blurs it.
}

options.debounceRendering = (redraw) => queueMicrotask(() => keepingPlace(redraw));
