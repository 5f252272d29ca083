// Whenever a component of PrimeReact 10 mounts, it rewrites four style sheets and then renders again to note that it
// has. Chromium lays out the whole page after each rewrite, which in a long chat is a long task for each new button.
// This Vite plugin skips a write that changes nothing, and the note, which no component that we use reads.
const WRITE = 'styleRef.current.textContent = css;';
const WRITE_AND_NOTE = `${WRITE}\n    setIsLoaded(true);`;

export function primeStylesOnce() {
  return {
    name: 'prime-styles-once',
    transform(source, id) {
      if (!id.endsWith('primereact/hooks/hooks.esm.js')) return undefined;
      if (!source.includes(WRITE_AND_NOTE)) throw new Error('Fit scripts/prime-styles-once.mjs to this PrimeReact.');
      return source.replace(WRITE_AND_NOTE, `if (styleRef.current.textContent !== (css ?? '')) ${WRITE}`);
    },
  };
}
