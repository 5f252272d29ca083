/** Servers' resources (`@`) and prompts (`/`) in the composer. */
import { Button } from 'primereact/button';
import type { ReactNode } from 'react';
import type { Attachment } from '../../shared/chat';
import type { JsonObject } from '../../shared/json';
import type { PromptItem, ResourceItem } from '../../shared/servers';
import { fold } from '../../shared/text';
import { api } from '../api';
import { Banner, Icon } from '../common/controls';
import { useJob, useLoaded } from '../common/hooks';
import { SchemaForm } from '../common/SchemaForm';
import { useChats } from '../state/chats';

export type Offering = ResourceItem | PromptItem;

const MAX_SHOWN = 30;
export const TRIGGER = /(?:^\/|(?<!\S)@)(\S*)$/;

/** What the end of the draft asks for. */
export function useOfferings(draft: string): Offering[] {
  const [typed, query = ''] = TRIGGER.exec(draft.slice(-200)) ?? [];
  const serversOff = useChats((state) => state.serversOff);
  const { value } = useLoaded(async () => (typed ? api('servers.offerings') : undefined), typed?.[0]);
  if (!typed || !value) return [];
  const all: Offering[] = typed.startsWith('@') ? value.resources : value.prompts;
  return all
    .filter(({ server, name }) => !serversOff.includes(server) && fold(`${server}/${name}`).includes(fold(query)))
    .slice(0, MAX_SHOWN);
}

export function OfferingList({
  items,
  active,
  onPick,
}: {
  items: Offering[];
  active: number;
  onPick(item: Offering): void;
}): ReactNode {
  return (
    <ul id="offerings" className="offerings card" role="listbox" aria-label="From your servers">
      {items.map((item, index) => (
        <li
          key={`${item.server} ${'uri' in item ? item.uri : item.name}`}
          id={`offering-${index}`}
          role="option"
          aria-selected={index === active}
          ref={(element) => void (index === active && element?.scrollIntoView({ block: 'nearest' }))}
          onMouseDown={(event) => (event.preventDefault(), onPick(item))}
        >
          <Icon name={'uri' in item ? 'file' : 'bolt'} />
          <span>{item.name}</span>
          <span className="hint ellipsis grow">{item.description}</span>
          <span className="hint">{item.server}</span>
        </li>
      ))}
    </ul>
  );
}

export function PromptForm({ prompt, onDone }: { prompt: PromptItem; onDone(result?: Attachment): void }): ReactNode {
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
      {job.problem && <Banner>{job.problem.message}</Banner>}
      <SchemaForm schema={schema} onSubmit={run}>
        <Button type="submit" label="Run" loading={job.running} />
        <Button type="button" label="Cancel" outlined onClick={() => onDone()} />
      </SchemaForm>
    </section>
  );
}
