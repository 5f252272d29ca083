import type { ReactNode } from 'react';
import type { Preview, PreviewStep } from '../../shared/changes';
import type { JsonObject } from '../../shared/json';
import { t, told } from '../../shared/i18n';
import { clip } from '../../shared/text';
import { Banner, Disclosure, Icon } from '../common/controls';
import { Values } from '../common/Result';
import { Diff, type DiffStep } from './Diff';

function TextChange({ step }: { step: DiffStep }): ReactNode {
  const { kind, path, drops } = step;
  const title = {
    create: t('Creates {{path}}', { path }),
    overwrite: t('Overwrites {{path}}', { path }),
    edit: t('Edits {{path}}', { path }),
  }[kind];
  return (
    <div className="stack tight">
      <strong className="path">{title}</strong>
      {drops !== undefined && (
        <Banner>{t('This drops {{percent}}% of what is in the file.', { percent: drops })}</Banner>
      )}
      <Diff step={step} />
    </div>
  );
}

function sentenceOf(step: PreviewStep): string {
  const { path } = step;
  if (step.kind === 'move') return t('Moves {{path}} to {{to}}', { path, to: step.to });
  if (step.kind !== 'delete') return t('Creates the folder {{path}}', { path });
  return step.folder ? t('Deletes {{path}} and all that is in it', { path }) : t('Deletes {{path}}', { path });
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
          {steps[0]?.kind === 'delete'
            ? t('Deletes {{ticked}} of {{total}} files', counts)
            : t('Moves {{ticked}} of {{total}} files', counts)}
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
                {step.kind === 'delete' && step.folder
                  ? t('{{path}} and all that is in it', { path: step.path })
                  : step.path}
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
      {stale && (
        <Banner tone="info">{t('The files have changed since you were asked. This is what would happen now.')}</Banner>
      )}
      {preview?.private && (
        <div className="warning path">
          <Icon name="lock" />{' '}
          {t('Hidden, or may hold keys or passwords: {{paths}}. The model sees whatever is read.', {
            paths: clip(preview.private.paths.join(', '), 300),
          })}
        </div>
      )}
      {preview?.caution && (
        <div className="warning path">
          <Icon name="exclamation-triangle" />{' '}
          {preview.caution === 'address'
            ? t('The model wrote this address itself. The site gets all that is in it.')
            : t('This is not in your own words, and may come from a file, a page or a tool.')}
        </div>
      )}
      {!only && !hasValues && <div>{t('Allow {{name}} to run?', { name })}</div>}
      {!only && hasValues && (
        <>
          <div>{t('Allow {{name}} to run with these values?', { name })}</div>
          <Values values={values} />
        </>
      )}
      {steps.length > 1 || plan.skip.length > 0 ? (
        <Plan steps={steps} {...plan} />
      ) : (
        only && ('diff' in only ? <TextChange step={only} /> : <strong className="path">{sentenceOf(only)}</strong>)
      )}
      {skipped.length > 0 && (
        <Disclosure
          summary={
            <span className="hint">
              {t('{{count}} file is left out|{{count}} files are left out', { count: skipped.length })}
            </span>
          }
        >
          {skipped.map(({ why }, index) => (
            <div key={index} className="hint">
              {told(why, 'ours')}
            </div>
          ))}
        </Disclosure>
      )}
      {undoable === false && (
        <div className="warning">
          <Icon name="exclamation-triangle" /> {t("Wrenchy can't undo this.")}
        </div>
      )}
    </>
  );
}
