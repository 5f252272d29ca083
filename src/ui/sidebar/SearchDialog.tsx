import { InputText } from 'primereact/inputtext';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import type { SearchHit } from '../../shared/chat';
import { language, t } from '../../shared/i18n';
import { api } from '../api';
import { ProblemBanner } from '../common/Banner';
import { isComposing } from '../common/keyboard';
import { useLoaded } from '../state/use-loaded';
import { Modal } from '../common/Modal';
import { openDialog } from '../state/app';
import { openChat } from '../state/chats';

function jumpTo({ chatId, messageId }: SearchHit): void {
  openDialog(undefined);
  void openChat(chatId, messageId ? { id: messageId, why: 'found' } : undefined);
}

/** The hits are a list of our own, since PrimeReact's AutoComplete shows its own in a popup that closes on blur. */
export default function SearchDialog(): ReactNode {
  const [query, setQuery] = useState('');
  const [active, setActive] = useState(0);
  const wanted = query.trim();
  const { value: found, problem } = useLoaded(
    async () => (wanted ? { wanted, hits: await api('chats.search', { query: wanted }) } : undefined),
    wanted,
  );
  const hits = found?.hits ?? [];

  const onKeyDown = (event: KeyboardEvent): void => {
    const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const hit = hits[active];
    if (isComposing(event) || !hit) return;
    if (move) setActive((active + move + hits.length) % hits.length);
    else if (event.key === 'Enter' && found?.wanted === wanted) jumpTo(hit);
    else return;
    event.preventDefault();
  };
  const summary = hits.length > 0 ? t('sidebar.matchCount', { count: hits.length }) : t('sidebar.nothingMatches');

  return (
    <Modal title={t('sidebar.searchChats')} className="search">
      <InputText
        role="combobox"
        aria-label={t('sidebar.wordsToFind')}
        aria-expanded={hits.length > 0}
        aria-controls="hits"
        aria-activedescendant={hits[active] && `hit-${active}`}
        placeholder={t('sidebar.wordsToFind')}
        maxLength={500}
        autoFocus
        value={query}
        onChange={(event) => (setQuery(event.target.value), setActive(0))}
        onKeyDown={onKeyDown}
      />
      <ProblemBanner problem={problem} />
      <div className="hint" role="status">
        {found ? summary : t('sidebar.searchesEveryChat')}
      </div>
      <ul id="hits" className="hits" role="listbox" aria-label={t('sidebar.matches')} hidden={hits.length === 0}>
        {hits.map((hit, index) => (
          <li
            key={`${hit.chatId} ${hit.messageId}`}
            id={`hit-${index}`}
            role="option"
            aria-selected={index === active}
            ref={(element) => void (index === active && element?.scrollIntoView({ block: 'nearest' }))}
            onClick={() => jumpTo(hit)}
          >
            <div className="row">
              <strong className="ellipsis grow" dir="auto">
                {hit.title}
              </strong>
              <span className="hint">{new Date(hit.at).toLocaleDateString(language(), { dateStyle: 'medium' })}</span>
            </div>
            {hit.messageId && (
              <div className="hint" dir="auto">
                {hit.snippet[0]}
                <mark>{hit.snippet[1]}</mark>
                {hit.snippet[2]}
              </div>
            )}
          </li>
        ))}
      </ul>
    </Modal>
  );
}
