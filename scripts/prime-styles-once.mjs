// PrimeReact 10 rewrites four style sheets whenever any component mounts, and Chromium then lays out the whole page
// again. In a long chat, that makes a long task of each new button. This Vite plugin skips a write that changes nothing.
const WRITE = 'styleRef.current.textContent = css;';

export function primeStylesOnce() {
  return {
    name: 'prime-styles-once',
    transform(source, id) {
      if (!id.endsWith('primereact/hooks/hooks.esm.js')) return undefined;
      if (!source.includes(WRITE)) throw new Error('PrimeReact has changed. See scripts/prime-styles-once.mjs.');
      return source.replace(WRITE, `if (styleRef.current.textContent !== (css ?? '')) ${WRITE}`);
    },
  };
}
