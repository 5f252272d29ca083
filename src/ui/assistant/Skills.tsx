import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { clip } from '../../shared/text';
import { api } from '../api';
import { ProblemBanner } from '../common/Banner';
import { ConfirmButton } from '../common/buttons';
import { useJob } from '../common/use-job';
import { useLoaded, useLookAgain } from '../state/use-loaded';
import { Entry, Intro } from './form-parts';

export function Skills(): ReactNode {
  const [key, lookAgain] = useLookAgain();
  const { value: skills = [] } = useLoaded(() => api('skills.list'), key);
  const job = useJob();
  const add = async (): Promise<void> => {
    const path = await api('app.choose', { kind: 'folder' });
    if (path) await api('skills.add', { path }).then(lookAgain);
  };
  return (
    <div className="stack">
      <Intro
        text={t('assistant.skillFolderInstructions')}
        action={t('assistant.addFolder')}
        onClick={() => job.run(add)}
      />
      <ProblemBanner problem={job.problem} />
      <ul className="entries">
        {skills.map(({ name, description }) => (
          <Entry key={name} title={<strong>/{name}</strong>} hint={clip(description, 300)}>
            <ConfirmButton
              label={t('common.removeName', { name })}
              question={t('assistant.removeIt')}
              onConfirm={() => void api('skills.remove', { name }).then(lookAgain)}
            />
          </Entry>
        ))}
      </ul>
    </div>
  );
}
