import { Button } from 'primereact/button';
import type { ReactNode } from 'react';
import type { Attachment } from '../../shared/chat';
import { t } from '../../shared/i18n';
import type { JsonObject } from '../../shared/json';
import type { PromptItem } from '../../shared/servers';
import { api } from '../api';
import { ProblemBanner } from '../common/Banner';
import { useJob } from '../common/use-job';
import { SchemaForm } from '../common/SchemaForm';

export default function PromptForm({
  prompt,
  onDone,
}: {
  prompt: PromptItem;
  onDone(result?: Attachment): void;
}): ReactNode {
  const job = useJob();
  const schema = {
    type: 'object',
    properties: Object.fromEntries(
      prompt.arguments.map(({ name, description }) => [name, { type: 'string', description }]),
    ),
    required: prompt.arguments.filter(({ required }) => required).map(({ name }) => name),
  };
  const run = (values: JsonObject): void =>
    job.run(async () =>
      onDone(
        await api('servers.getPrompt', {
          server: prompt.server,
          name: prompt.name,
          values: values as Record<string, string>,
        }),
      ),
    );
  return (
    <section className="card question stack" aria-label={prompt.name}>
      <h3>{`/${prompt.name}`}</h3>
      <ProblemBanner problem={job.problem} />
      <SchemaForm schema={schema} onSubmit={run}>
        <Button type="submit" label={t('common.run')} loading={job.running} />
        <Button type="button" label={t('common.cancel')} text onClick={() => onDone()} />
      </SchemaForm>
    </section>
  );
}
