import katex from 'katex';
import 'katex/dist/katex.min.css';
import { useLayoutEffect, useRef, type ReactNode } from 'react';

export default function Formula({ tex, display }: { tex: string; display: boolean }): ReactNode {
  const box = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!box.current) return;
    try {
      // Without `trust`, KaTeX makes no link, image or HTML attribute.
      katex.render(tex, box.current, {
        displayMode: display,
        trust: false,
        strict: 'ignore',
        maxSize: 20,
        errorColor: 'currentColor',
      });
    } catch {
      box.current.textContent = tex;
    }
  }, [tex, display]);
  return (
    <span
      ref={box}
      className={display ? 'formula display' : 'formula'}
      tabIndex={display && tex.length > 60 ? 0 : undefined}
    />
  );
}
