import { Button } from 'primereact/button';
import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import type { ElicitationAnswer } from '../../shared/servers';
import { api } from '../api';
import { SchemaForm } from '../common/SchemaForm';
import { useApp } from '../state/app';

type Content = Extract<ElicitationAnswer, { action: 'accept' }>['content'];

/** Forms that servers ask the user to fill in. With `server`, only that one's. */
export default function Questions({ server }: { server?: string }): ReactNode {
  const questions = useApp((state) => state.questions).filter((question) => !server || question.server === server);
  return questions.map(({ id, server: asker, message, schema }) => {
    const answer = (given: ElicitationAnswer): void => void api('questions.answer', { id, answer: given });
    return (
      <section key={id} className="card question stack" aria-label={t('common.questionFrom', { server: asker })}>
        <div>
          <div className="hint">{t('chat.serverAsks', { server: asker })}</div>
          <h3>{message}</h3>
        </div>
        <SchemaForm schema={schema} onSubmit={(content) => answer({ action: 'accept', content: content as Content })}>
          <Button type="submit" label={t('chat.submit')} />
          <Button type="button" label={t('chat.decline')} outlined onClick={() => answer({ action: 'decline' })} />
        </SchemaForm>
      </section>
    );
  });
}
