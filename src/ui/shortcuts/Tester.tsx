import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import { useState, type ReactNode } from 'react';
import { answerFor, matchShortcut, type ShortcutMatch } from '../../ai/shortcuts';
import { CodedError, msgOf } from '../../shared/errors';
import { msgIn, t, translate, translated } from '../../shared/i18n';
import type { Shortcut } from '../../shared/shortcuts';
import { textOf, type ToolResult } from '../../shared/tools';
import { api } from '../api';
import { Banner, ProblemBanner } from '../common/Banner';
import { Field } from '../common/Field';
import { Icon } from '../common/Icon';
import { useLoaded } from '../state/use-loaded';
import { useJob } from '../common/use-job';
import { Values } from '../common/Result';
import { Markdown } from '../markdown/Markdown';
import { useApp } from '../state/app';
import { currentScope } from '../state/projects';

function Answer({ match, result }: { match: ShortcutMatch; result: ToolResult }): ReactNode {
  if (result.isError) return <Banner>{textOf(result, { verbatim: true })}</Banner>;
  try {
    return (
      <Markdown text={answerFor(match.shortcut.answer, match.arguments, result)} streaming={false} maths={false} />
    );
  } catch (error) {
    return <Banner>{translate(msgOf(error))}</Banner>;
  }
}

/** Only a tool that reads without asking is run from here. */
function Preview({ match }: { match: ShortcutMatch }): ReactNode {
  const [result, setResult] = useState<ToolResult>();
  const job = useJob();
  const { server, name, readOnly, policy } = match.tool;
  const run = (): void =>
    job.run(async ({ signal }) => {
      const outcome = await api(
        'tools.call',
        { ...currentScope(), server, tool: name, arguments: match.arguments },
        { signal },
      );
      if (outcome.status === 'refused') throw new CodedError(msgIn(outcome, 'message'));
      if (outcome.status === 'finished') setResult(await api('tools.result', { id: outcome.callId }));
    });
  if (policy === 'ask') return <div className="hint">{t('shortcuts.toolAsksBeforeRuns')}</div>;
  if (!readOnly) return null;
  if (result) return <Answer match={match} result={result} />;
  return (
    <div>
      {job.problem ? (
        <ProblemBanner problem={job.problem} />
      ) : (
        <Button type="button" label={t('shortcuts.showAnswer')} outlined loading={job.running} onClick={run} />
      )}
    </div>
  );
}

/** Shows what a question would do, as it is typed. */
export function Tester({ shortcuts }: { shortcuts: Shortcut[] }): ReactNode {
  const [question, setQuestion] = useState('');
  const tools = useApp((state) => state.tools);
  const { value: match, problem } = useLoaded(
    async () => (question.trim() ? matchShortcut(question, shortcuts, tools) : undefined),
    JSON.stringify([question, shortcuts, tools.length]),
  );
  const hit = match && !('miss' in match) ? match : undefined;
  return (
    <div className="card server stack tight tester">
      <Field label={t('shortcuts.tryQuestion')}>
        {(id) => (
          <InputText
            id={id}
            dir="auto"
            placeholder={t('shortcuts.typeYouWouldChat')}
            value={question}
            onChange={({ target }) => setQuestion(target.value)}
            onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
          />
        )}
      </Field>
      <div role="status" className={match || problem ? '' : 'unseen'}>
        {problem && translated(problem, 'message')}
        {match && 'miss' in match && (
          <span className="hint">{`${t('shortcuts.goesModel')} ${translate(match.miss)}`}</span>
        )}
        {hit && (
          <>
            <Icon name="bolt" />{' '}
            {t('shortcuts.calls', { name: hit.shortcut.name || t('shortcuts.thisShortcut'), tool: hit.tool.name })}
          </>
        )}
      </div>
      {hit && Object.keys(hit.arguments).length > 0 && <Values values={hit.arguments} />}
      {hit && <Preview key={JSON.stringify([hit.tool.server, hit.tool.name, hit.arguments])} match={hit} />}
    </div>
  );
}
