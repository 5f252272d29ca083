import { useEffect, useEffectEvent, useState } from 'react';

/** Popups open without an animation. */
export const AT_ONCE = { timeout: 0, classNames: 'at-once' };

/** PrimeReact places a popup as its transition starts. One that is shown before its portal has mounted has none. */
export function useShowOnceMounted(show: () => void): void {
  const [isMounted, setMounted] = useState(false);
  const showNow = useEffectEvent(show);
  useEffect(() => (isMounted ? showNow() : setMounted(true)), [isMounted]);
}
