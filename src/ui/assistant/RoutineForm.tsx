import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import { InputTextarea } from 'primereact/inputtextarea';
import { useState, type ReactNode } from 'react';
import { language, t } from '../../shared/i18n';
import { blanksOf, type RoutineDraft } from '../../shared/routines';
import { api } from '../api';
import { IconButton } from '../common/buttons';
import { Field } from '../common/Field';
import { SelectField } from '../common/Select';
import { Toggle } from '../common/Toggle';
import { FoldersField, Form, ModelField, NameField, useProjectOptions } from './form-parts';
import { DAILY, describeSchedule, MONTHLY, scheduleOf, WEEKDAYS, WEEKLY, whenOf } from './schedule';

export function Blanks({
  names,
  values,
  onChange,
}: {
  names: string[];
  values: RoutineDraft['values'];
  onChange(values: RoutineDraft['values']): void;
}): ReactNode {
  return names.map((name) => (
    <Field key={name} label={`{${name}}`} inline>
      {(id) => (
        <InputText
          id={id}
          dir="auto"
          value={new Map(Object.entries(values)).get(name) ?? ''}
          onChange={({ target }) => onChange({ ...values, [name]: target.value })}
        />
      )}
    </Field>
  ));
}

function dayOptions(): [string, string][] {
  // The year 2024 began on a Monday.
  const weekday = (at: number): string => new Date(2024, 0, 1 + at).toLocaleDateString(language(), { weekday: 'long' });
  return [
    ['', t('routines.never')],
    ['hourly', t('routines.everyHour')],
    [DAILY, t('routines.everyDay')],
    [WEEKDAYS, t('routines.mondayToFriday')],
    ...WEEKLY.map((days, at): [string, string] => [days, t('routines.every', { weekday: weekday(at) })]),
    [MONTHLY, t('routines.firstMonth')],
    ['custom', t('routines.byCronPattern')],
  ];
}

export function RoutineForm({ start, onDone }: { start: RoutineDraft; onDone(): void }): ReactNode {
  const [draft, setDraft] = useState(start);
  const [when, setWhen] = useState(whenOf(start.schedule));
  const change = (part: Partial<RoutineDraft>): void => setDraft((now) => ({ ...now, ...part }));
  const projects = useProjectOptions(t('common.none'));
  const save = async (): Promise<void> => {
    const values = Object.fromEntries(Object.entries(draft.values).filter(([name]) => blanksOf(draft).includes(name)));
    await api('routines.save', { ...draft, values, schedule: scheduleOf(when, draft.schedule) });
    onDone();
  };
  const watch = async (): Promise<void> =>
    change({ watches: (await api('app.choose', { kind: 'folder' })) ?? draft.watches });
  return (
    <Form onSubmit={save} onCancel={onDone}>
      <NameField value={draft.name} onChange={(name) => change({ name })} />
      <Field label={t('routines.request')} hint={t('routines.putNameBraces')}>
        {(id) => (
          <InputTextarea
            id={id}
            dir="auto"
            rows={2}
            autoResize
            value={draft.request}
            onChange={({ target }) => change({ request: target.value })}
          />
        )}
      </Field>
      <Blanks names={blanksOf(draft)} values={draft.values} onChange={(values) => change({ values })} />
      <SelectField
        label={t('routines.onSchedule')}
        hint={t('routines.wrenchyOpen')}
        value={when.days}
        options={dayOptions()}
        onChange={(days) => setWhen({ ...when, days })}
      />
      {when.days.includes('*') && (
        <Field label={t('routines.at')} inline>
          {(id) => (
            <InputText
              id={id}
              type="time"
              required
              value={when.time}
              onChange={({ target }) => setWhen({ ...when, time: target.value })}
            />
          )}
        </Field>
      )}
      {when.days === 'custom' && (
        <Field label={t('routines.cronPattern')} hint={describeSchedule(draft.schedule)} inline>
          {(id) => (
            <InputText
              id={id}
              placeholder="0 9 * * 1"
              required
              value={draft.schedule}
              onChange={({ target }) => change({ schedule: target.value })}
            />
          )}
        </Field>
      )}
      <Field label={t('routines.whenFilesArriveFolder')} hint={draft.watches} inline>
        {(id) => (
          <div className="row">
            {draft.watches && (
              <IconButton icon="times" label={t('routines.stopWatchingIt')} onClick={() => change({ watches: '' })} />
            )}
            <Button id={id} type="button" label={t('common.choose')} outlined onClick={() => void watch()} />
          </div>
        )}
      </Field>
      <SelectField
        label={t('routines.project')}
        value={draft.projectId ?? ''}
        options={projects}
        onChange={(id) => change({ projectId: id || undefined })}
      />
      {!draft.projectId && <FoldersField value={draft.folders} onChange={(folders) => change({ folders })} />}
      <ModelField value={draft.model} onChange={(model) => change({ model })} />
      <Toggle label={t('routines.usesWeb')} checked={draft.usesWeb} onChange={(usesWeb) => change({ usesWeb })} />
      <Toggle
        label={t('routines.mayChangeFilesWithout')}
        hint={t('routines.otherwiseChangesWait')}
        checked={draft.mayChange}
        onChange={(mayChange) => change({ mayChange })}
      />
    </Form>
  );
}
