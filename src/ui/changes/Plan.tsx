import { Paginator } from 'primereact/paginator';

import { useState, type ReactNode } from 'react';

import type { PreviewStep } from '../../shared/changes';

import { t } from '../../shared/i18n';

import { Check } from '../common/Check';

import { Icon } from '../common/Icon';

const PAGE = 100;

export function sentenceOf(step: PreviewStep): string {
  const { path } = step;
  if (step.kind === 'move') return t('changes.movesTo', { path, to: step.to });
  if (step.kind !== 'delete') return t('changes.createsFolder', { path });
  return step.folder ? t('changes.deletesAll', { path }) : t('changes.deletes', { path });
}

export interface PlanProps {
  /** The steps that the user has unticked. */
  skip: number[];
  onSkip(skip: number[]): void;
}

/** The steps of a change to several files, each of which the user can leave out. */
export function Plan({ steps, skip, onSkip }: PlanProps & { steps: PreviewStep[] }): ReactNode {
  const [first, setFirst] = useState(0);
  const skipped = new Set(skip);
  const counts = { ticked: steps.length - skip.length, total: steps.length };
  return (
    <div className="plan">
      <Check
        checked={skip.length === 0}
        mixed={skip.length > 0 && counts.ticked > 0}
        onChange={(on) => onSkip(on ? [] : steps.map((_, index) => index))}
      >
        <strong>
          {steps[0]?.kind === 'delete' ? t('changes.deletesOfFiles', counts) : t('changes.movesOfFiles', counts)}
        </strong>
      </Check>
      <ul>
        {[...steps.entries()].slice(first, first + PAGE).map(([index, step]) => (
          <li key={index}>
            <Check
              label={sentenceOf(step)}
              checked={!skipped.has(index)}
              onChange={(on) => onSkip(on ? skip.filter((other) => other !== index) : [...skip, index])}
            >
              <span className="path">
                {step.kind === 'delete' && step.folder ? t('changes.pathAndContents', { path: step.path }) : step.path}
              </span>
              {step.kind === 'move' && (
                <>
                  <Icon name="arrow-right" />
                  <span className="path">{step.to}</span>
                </>
              )}
            </Check>
          </li>
        ))}
      </ul>
      <Paginator
        first={first}
        rows={PAGE}
        totalRecords={steps.length}
        alwaysShow={false}
        onPageChange={(page) => setFirst(page.first)}
      />
    </div>
  );
}
