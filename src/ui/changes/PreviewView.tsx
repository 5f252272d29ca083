import type { ReactNode } from 'react';
import type { Preview } from '../../shared/changes';
import type { JsonObject } from '../../shared/json';
import { t, translated } from '../../shared/i18n';
import { clip } from '../../shared/text';
import { Banner } from '../common/Banner';
import { Disclosure } from '../common/Disclosure';
import { Icon } from '../common/Icon';
import { Values } from '../common/Result';
import { Diff, type DiffStep } from './Diff';
import { Plan, sentenceOf, type PlanProps } from './Plan';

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
