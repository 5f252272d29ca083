import { useMemo, type ReactNode } from 'react';
import { CopyButton } from '../common/controls';
import { useLoaded } from '../common/hooks';

const MAX_HIGHLIGHTED_CHARS = 30_000;

export function CodeBlock({ code, language }: { code: string; language?: string }): ReactNode {
  const { value: highlighter } = useLoaded(async () => (language ? import('./highlight') : undefined), language);
  const shown = useMemo(
    () =>
      highlighter && language && code.length < MAX_HIGHLIGHTED_CHARS ? highlighter.highlight(code, language) : code,
    [highlighter, code, language],
  );
  return (
    <div className={language ? 'code-block' : 'code-block bare'}>
      <div className="code-head">
        <span>{language}</span>
        <CopyButton text={code} label="Copy the code" />
      </div>
      <pre tabIndex={0}>
        <code>{shown}</code>
      </pre>
    </div>
  );
}
