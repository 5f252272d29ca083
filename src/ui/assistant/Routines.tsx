import { Button } from 'primereact/button';
import { useState, type ReactNode } from 'react';
import { language, t } from '../../shared/i18n';
import { blanksOf, NEW_ROUTINE, type Routine } from '../../shared/routines';
import { baseName } from '../../shared/text';
import { api } from '../api';
import { ConfirmButton, IconButton } from '../common/buttons';
import { useLoaded, useLookAgain } from '../state/use-loaded';
import { openAssistant, openDialog, useApp } from '../state/app';
import { openChat } from '../state/chats';
import { Entry, Form, Intro } from './form-parts';
import { Blanks, RoutineForm } from './RoutineForm';
import { describeSchedule } from './schedule';

function show(chatId: string): Promise<void> {
  openDialog(undefined);
  return openChat(chatId);
}

const run = async ({ id }: Routine, values: Routine['values'] = {}): Promise<void> =>
  show(await api('routines.run', { id, values }));
const blanksByHand = ({ request }: Routine): string[] => blanksOf({ request, watches: '' });

function RunForm({ routine, onCancel }: { routine: Routine; onCancel(): void }): ReactNode {
  const [values, setValues] = useState(routine.values);
  return (
    <Form action={t('common.run')} onSubmit={() => run(routine, values)} onCancel={onCancel}>
      <h3>{routine.name}</h3>
      <p dir="auto">{routine.request}</p>
      <Blanks names={blanksByHand(routine)} values={values} onChange={setValues} />
    </Form>
  );
}

function startsOf({ schedule, watches }: Routine): string {
  const starts = [describeSchedule(schedule), watches && t('routines.whenFilesArrive', { folder: baseName(watches) })];
  return starts.filter(Boolean).join(' · ') || t('routines.onlyWhenYouRun');
}

export function Routines(): ReactNode {
  const editing = useApp((state) => state.editing?.routine);
  const [key, lookAgain] = useLookAgain();
  const { value: routines = [] } = useLoaded(() => api('routines.list'), key);
  const [filling, setFilling] = useState<Routine>();
  if (editing) return <RoutineForm start={editing} onDone={() => (openAssistant('routines'), lookAgain())} />;
  if (filling) return <RunForm routine={filling} onCancel={() => setFilling(undefined)} />;
  return (
    <div className="stack">
      <Intro
        text={t('routines.routineRequestRuns')}
        action={t('routines.newRoutine')}
        onClick={() =>
          openAssistant('routines', { routine: { ...NEW_ROUTINE, folders: useApp.getState().settings.folders } })
        }
      />
      <ul className="entries">
        {routines.map((routine) => {
          const { id, name, lastRun } = routine;
          return (
            <Entry key={id} title={<strong>{name}</strong>} hint={startsOf(routine)}>
              {lastRun && (
                <Button
                  label={t('routines.lastRun')}
                  title={new Date(lastRun.at).toLocaleString(language())}
                  text
                  onClick={() => void show(lastRun.chatId)}
                />
              )}
              <Button
                label={t('common.run')}
                aria-label={t('common.runName', { name })}
                outlined
                onClick={() => (blanksByHand(routine).length > 0 ? setFilling(routine) : void run(routine))}
              />
              <IconButton
                icon="pencil"
                label={t('common.editName', { name })}
                onClick={() => openAssistant('routines', { routine })}
              />
              <ConfirmButton
                label={t('common.deleteName', { name })}
                question={t('routines.deleteIt')}
                onConfirm={() => void api('routines.remove', { id }).then(lookAgain)}
              />
            </Entry>
          );
        })}
      </ul>
    </div>
  );
}
