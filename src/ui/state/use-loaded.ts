import { useEffect, useReducer, useState } from 'react';
import { problemOf, type Problem } from '../../shared/errors';

/** The result of `load`, which runs again when `key` changes. The last result stays until the next is there. */
export function useLoaded<T>(load: () => Promise<T>, key: unknown = ''): { value?: T; problem?: Problem } {
  const [state, setState] = useState<{ value?: T; problem?: Problem }>({});
  useEffect(() => {
    let current = true;
    load().then(
      (value) => current && setState({ value }),
      (error: unknown) => current && setState({ problem: problemOf(error) }),
    );
    return () => void (current = false);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- `key` stands for what `load` depends on
  }, [key]);
  return state;
}

/** A key for `useLoaded` that changes on request, and when the user comes back from where things may have changed. */
export function useLookAgain(): [key: number, look: () => void] {
  const [key, look] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    window.addEventListener('focus', look);
    return () => window.removeEventListener('focus', look);
  }, []);
  return [key, look];
}
