import { memo, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { CopyButton } from '../common/buttons';
import { useLoaded } from '../state/use-loaded';
import { splitCode } from './blocks';

const MAX_HIGHLIGHTED_CHARS = 10_000;

type Highlighter = typeof import('./highlight');

const Piece = memo(function Piece({
  code,
  language,
  highlighter,
}: {
  code: string;
  language?: string;
  highlighter?: Highlighter;
}): ReactNode {
  return (
    <span className="piece">
      {highlighter && language && code.length < MAX_HIGHLIGHTED_CHARS ? highlighter.highlight(code, language) : code}
    </span>
  );
});

export function CodeBlock({ code, language }: { code: string; language?: string }): ReactNode {
  const { value: highlighter } = useLoaded(async () => (language ? import('./highlight') : undefined), language);
  return (
    <div className={language ? 'code-block' : 'code-block bare'}>
      <div className="code-head">
        <span>{language}</span>
        <CopyButton text={code} label={t('chat.copyCode')} />
      </div>
      <pre tabIndex={0}>
        <code>
          {splitCode(code).map((piece, index) => (
            <Piece key={index} code={piece} language={language} highlighter={highlighter} />
          ))}
        </code>
      </pre>
    </div>
  );
}
