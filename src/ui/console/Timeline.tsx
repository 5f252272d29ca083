import { useState, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { formatDuration } from '../../shared/text';
import { CopyButton } from '../common/buttons';
import { Disclosure } from '../common/Disclosure';
import { Plain } from '../common/Result';
import { Select } from '../common/Select';
import { useServerLog } from '../state/server-log';
import { asCurl, useTimeline, type Entry } from '../state/timeline';

function Detail({ entry }: { entry: Entry }): ReactNode {
  let text = entry.detail;
  try {
    if (entry.kind === 'request' || entry.kind === 'traffic') text = JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    // It was clipped, and is shown as it is.
  }
  return <Plain text={text} />;
}

function Row({ entry, since }: { entry: Entry; since: number }): ReactNode {
  const summary = (
    <>
      <span className="hint when">{`+${formatDuration(entry.at - since)}`}</span>
      <span className={`kind ${entry.kind}`}>{entry.kind}</span>
      <span className="ellipsis grow" title={entry.title}>
        {entry.title}
      </span>
    </>
  );
  if (entry.detail === '') return <div className="entry">{summary}</div>;
  return (
    <div className="openable">
      <Disclosure summary={summary}>
        <Detail entry={entry} />
      </Disclosure>
      {entry.url && <CopyButton text={asCurl(entry)} label={t('console.copyAsCurl')} />}
    </div>
  );
}

export function Timeline({ filter }: { filter: string }): ReactNode {
  const turns = useTimeline((state) => state.turns);
  const log = useServerLog();
  const [chosen, setChosen] = useState<{ id: string; latest?: string }>();
  const latest = turns.at(-1);
  // A new turn takes over from the one that was picked.
  const turn = (chosen?.latest === latest?.id && turns.find(({ id }) => id === chosen?.id)) || latest;
  if (!turn) {
    return (
      <div className="empty-panel">
        <h3>{t('console.noTurnsYet')}</h3>
        <p className="hint">{t('console.askSomethingEach')}</p>
      </div>
    );
  }
  const fromServers = log
    .filter(({ at }) => at >= turn.startedAt && at <= (turn.endedAt ?? Infinity))
    .map(({ at, server, kind, text }): Entry => {
      const arrow = { sent: '→', received: '←' }[kind as string];
      return {
        at,
        kind: arrow ? 'traffic' : 'stderr',
        title: `${arrow ?? kind} ${server} ${text.slice(0, 200)}`,
        detail: text,
      };
    });
  const wanted = filter.toLowerCase();
  const entries = [...turn.entries, ...fromServers].sort((a, b) => a.at - b.at).map((entry, key) => ({ entry, key }));
  const shown = entries.filter(({ entry }) =>
    `${entry.kind} ${entry.title} ${wanted && entry.detail}`.toLowerCase().includes(wanted),
  );
  return (
    <>
      <div className="row turn-picker">
        <Select
          label={t('console.turn')}
          value={turn.id}
          options={turns.toReversed().map(({ id, question }) => [id, question] as const)}
          onChange={(id) => setChosen({ id, latest: latest?.id })}
        />
        <span className="hint ellipsis">{`${turn.model} · ${turn.endedAt ? formatDuration(turn.endedAt - turn.startedAt) : t('common.running')}`}</span>
      </div>
      {shown.length === 0 && <div className="hint entry">{t('console.nothingMatchesFilter')}</div>}
      {shown.map(({ entry, key }) => (
        <Row key={`${turn.id} ${key}`} entry={entry} since={turn.startedAt} />
      ))}
    </>
  );
}
