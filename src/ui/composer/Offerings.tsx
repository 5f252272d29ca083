/** Servers' resources (`@`), and their prompts and the skills (`/`), in the composer. */

import type { ReactNode } from 'react';

import { t } from '../../shared/i18n';
import type { Skill } from '../../shared/knowledge';
import type { PromptItem, ResourceItem } from '../../shared/servers';
import { fold } from '../../shared/text';
import { api } from '../api';
import { Icon } from '../common/Icon';
import { useLoaded } from '../state/use-loaded';

import { useChats } from '../state/chats';
import { useProject } from '../state/projects';

export type Offering = ResourceItem | PromptItem | (Skill & { server: string; isSkill: true });

const MAX_SHOWN = 30;
export const TRIGGER = /(?:^\/|(?<!\S)@)(\S*)$/;

/** What the end of the draft asks for. */
export function useOfferings(draft: string): Offering[] {
  const [typed, query = ''] = TRIGGER.exec(draft.slice(-200)) ?? [];
  const serversOff = useChats((state) => state.open.serversOff);
  const { value } = useLoaded(async () => (typed ? api('servers.offerings') : undefined), typed?.[0]);
  const { value: skills = [] } = useLoaded(async () => (typed ? api('skills.list') : undefined), typed?.[0]);
  const skillsOff = useProject()?.skillsOff ?? [];
  if (!typed || !value) return [];
  const own = skills.flatMap((skill): Offering[] =>
    skillsOff.includes(skill.name) ? [] : [{ ...skill, server: t('composer.skill'), isSkill: true }],
  );
  const all: Offering[] = typed.startsWith('@') ? value.resources : [...own, ...value.prompts];
  return all
    .filter(({ server, name }) => !serversOff.includes(server) && fold(`${server}/${name}`).includes(fold(query)))
    .slice(0, MAX_SHOWN);
}

/** The focus stays in the composer. PrimeReact's Mention would do this for one sign, but replaces the text box. */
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
    <ul id="offerings" className="offerings card" role="listbox" aria-label={t('composer.fromYourServers')}>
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
