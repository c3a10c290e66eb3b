import { useLayoutEffect, useRef } from 'react';

const SMALLEST = 0.7;
const STEP = 0.04;

/**
 * Shrinks the text of a slide that would not fit. A slide's words are derived from its result, or
 * written by a link's author, so their length cannot be known beforehand.
 */
export function useFitToScreen(slide: string) {
  const stage = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = stage.current!;
    const { style } = document.documentElement;
    let fit = 1;
    const shrink = () => {
      const overflows = () =>
        element.scrollHeight > element.clientHeight + 1 ||
        element.scrollWidth > element.clientWidth + 1;
      while (overflows() && fit > SMALLEST) style.setProperty('--fit', String((fit -= STEP)));
    };
    const changes = new MutationObserver(shrink);
    changes.observe(element, { childList: true, subtree: true, characterData: true });
    addEventListener('resize', shrink);
    shrink();
    return () => {
      changes.disconnect();
      removeEventListener('resize', shrink);
      style.removeProperty('--fit');
    };
  }, [slide]);
  return stage;
}
