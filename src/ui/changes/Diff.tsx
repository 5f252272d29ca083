import type { ReactNode } from 'react';
import type { PreviewStep } from '../../shared/changes';
import { t } from '../../shared/i18n';

export type DiffStep = Extract<PreviewStep, { diff: string[] }>;

export function Diff({ step: { kind, path, diff, hiddenLines } }: { step: DiffStep }): ReactNode {
  return (
    <div className="diff" tabIndex={0} role="group" aria-label={t('common.changesTo', { path })}>
      {diff.length === 0 && (
        <div className="hunk">{kind === 'create' ? t('changes.fileEmpty') : t('changes.textStaysSame')}</div>
      )}
      {diff.map((line, index) => {
        if (line.startsWith('@@'))
          return (
            kind !== 'create' && (
              <div key={index} className="hunk">
                {t('changes.line', { line: Math.max(1, Number(/\d+/.exec(line)?.[0])) })}
              </div>
            )
          );
        const Line = line.startsWith('+') ? 'ins' : line.startsWith('-') ? 'del' : 'div';
        return <Line key={index}>{line}</Line>;
      })}
      {hiddenLines > 0 && <div className="hunk">{t('changes.andMoreLines', { count: hiddenLines })}</div>}
    </div>
  );
}
