import { useEffect, useRef, type RefObject } from 'react';

/** Keeps a scrolling box at its end as its one child grows, unless the user has scrolled up. A box marked
 * `data-goes-on` has more to load below, so reaching its end doesn't count. */
export function useFollowEnd<Box extends HTMLElement>(resetKey?: unknown, fromEnd = true): RefObject<Box | null> {
  const ref = useRef<Box>(null);
  useEffect(() => {
    const box = ref.current;
    if (!box?.firstElementChild) return;
    let following = fromEnd;
    let lastTop = box.scrollTop;
    const onScroll = (): void => {
      const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 24;
      following = (atEnd && !box.dataset.goesOn) || (following && box.scrollTop >= lastTop);
      lastTop = box.scrollTop;
    };
    const observer = new ResizeObserver(() => following && box.scrollTo({ top: box.scrollHeight }));
    observer.observe(box.firstElementChild);
    observer.observe(box);
    box.addEventListener('scroll', onScroll);
    return () => (observer.disconnect(), box.removeEventListener('scroll', onScroll));
  }, [resetKey, fromEnd]);
  return ref;
}
