import type { ReactNode } from 'react';
import type { Preview, PreviewStep } from '../../shared/changes';
import type { JsonObject } from '../../shared/json';
import { t, translated } from '../../shared/i18n';
import { clip } from '../../shared/text';
import { Banner, Disclosure, Icon } from '../common/controls';
import { Values } from '../common/Result';
import { Diff, type DiffStep } from './Diff';

function TextChange({ step }: { step: DiffStep }): ReactNode {
  const { kind, path, drops } = step;
  const title = {
    create: t('changes.creates', { path }),
    overwrite: t('changes.overwrites', { path }),
    edit: t('changes.edits', { path }),
  }[kind];
  return (
    <div className="stack tight">
      <strong className="path">{title}</strong>
      {drops !== undefined && <Banner>{t('changes.dropsFile', { percent: drops })}</Banner>}
      <Diff step={step} />
    </div>
  );
}

function sentenceOf(step: PreviewStep): string {
  const { path } = step;
  if (step.kind === 'move') return t('changes.movesTo', { path, to: step.to });
  if (step.kind !== 'delete') return t('changes.createsFolder', { path });
  return step.folder ? t('changes.deletesAll', { path }) : t('changes.deletes', { path });
}

interface PlanProps {
  /** The steps that the user has unticked. */
  skip: number[];
  onSkip(skip: number[]): void;
}

function Plan({ steps, skip, onSkip }: PlanProps & { steps: PreviewStep[] }): ReactNode {
  const skipped = new Set(skip);
  const counts = { ticked: steps.length - skip.length, total: steps.length };
  return (
    <div className="plan">
      <label className="check">
        <input
          type="checkbox"
          checked={skip.length === 0}
          ref={(box) => void (box && (box.indeterminate = skip.length > 0 && counts.ticked > 0))}
          onChange={({ target }) => onSkip(target.checked ? [] : steps.map((_, index) => index))}
        />
        <strong>
          {steps[0]?.kind === 'delete' ? t('changes.deletesOfFiles', counts) : t('changes.movesOfFiles', counts)}
        </strong>
      </label>
      <ul>
        {steps.map((step, index) => (
          <li key={index}>
            <label className="check">
              <input
                type="checkbox"
                aria-label={sentenceOf(step)}
                checked={!skipped.has(index)}
                onChange={({ target }) =>
                  onSkip(target.checked ? skip.filter((other) => other !== index) : [...skip, index])
                }
              />
              <span className="path">
                {step.kind === 'delete' && step.folder ? t('changes.pathAndContents', { path: step.path }) : step.path}
              </span>
              {step.kind === 'move' && (
                <>
                  <Icon name="arrow-right" />
                  <span className="path">{step.to}</span>
                </>
              )}
            </label>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** What a call would do: its diff or plan where Wrenchy knows that, and otherwise its values. */
export function PreviewView({
  name,
  values,
  preview,
  ...plan
}: PlanProps & { name: string; values: JsonObject; preview?: Preview }): ReactNode {
  const { steps = [], skipped = [], stale, undoable } = preview ?? {};
  const [only] = steps;
  const hasValues = Object.keys(values).length > 0;
  return (
    <>
      {stale && <Banner tone="info">{t('changes.filesChangedSince')}</Banner>}
      {preview?.private && (
        <div className="warning path">
          <Icon name="lock" />{' '}
          {t('changes.privateFiles', {
            paths: clip(preview.private.paths.join(', '), 300),
          })}
        </div>
      )}
      {preview?.caution && (
        <div className="warning path">
          <Icon name="exclamation-triangle" />{' '}
          {preview.caution === 'address' ? t('changes.modelWroteAddress') : t('changes.notUsersWords')}
        </div>
      )}
      {!only && !hasValues && <div>{t('changes.allowToRun', { name })}</div>}
      {!only && hasValues && (
        <>
          <div>{t('changes.allowRunValues', { name })}</div>
          <Values values={values} />
        </>
      )}
      {steps.length > 1 || plan.skip.length > 0 ? (
        <Plan steps={steps} {...plan} />
      ) : (
        only && ('diff' in only ? <TextChange step={only} /> : <strong className="path">{sentenceOf(only)}</strong>)
      )}
      {skipped.length > 0 && (
        <Disclosure summary={<span className="hint">{t('changes.filesLeftOut', { count: skipped.length })}</span>}>
          {skipped.map((one, index) => (
            <div key={index} className="hint">
              {translated(one, 'why')}
            </div>
          ))}
        </Disclosure>
      )}
      {undoable === false && (
        <div className="warning">
          <Icon name="exclamation-triangle" /> {t('changes.wrenchyCannotUndo')}
        </div>
      )}
    </>
  );
}
