import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import { useState, type ReactNode } from 'react';
import { answerFor, matchShortcut, type ShortcutMatch } from '../../ai/shortcuts';
import { messageOf } from '../../shared/errors';
import { t, told } from '../../shared/i18n';
import type { Shortcut } from '../../shared/shortcuts';
import { textOf, type ToolResult } from '../../shared/tools';
import { api } from '../api';
import { Banner, Field, Icon } from '../common/controls';
import { useLoaded } from '../common/use-loaded';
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
    return <Banner>{messageOf(error)}</Banner>;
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
      if (outcome.status === 'refused') throw new Error(outcome.message);
      if (outcome.status === 'finished') setResult(await api('tools.result', { id: outcome.callId }));
    });
  if (policy === 'ask') return <div className="hint">{t('This tool asks before it runs.')}</div>;
  if (!readOnly) return null;
  if (result) return <Answer match={match} result={result} />;
  return (
    <div>
      {job.problem ? (
        <Banner>{job.problem.message}</Banner>
      ) : (
        <Button type="button" label={t('Show the answer')} outlined loading={job.running} onClick={run} />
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
      <Field label={t('Try a question')}>
        {(id) => (
          <InputText
            id={id}
            dir="auto"
            placeholder={t('Type it as you would in a chat')}
            value={question}
            onChange={({ target }) => setQuestion(target.value)}
            onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
          />
        )}
      </Field>
      <div role="status" className={match || problem ? '' : 'unseen'}>
        {problem && told(problem.message)}
        {match && 'miss' in match && (
          <span className="hint">{`${t('This goes to the model.')} ${told(match.miss)}`}</span>
        )}
        {hit && (
          <>
            <Icon name="bolt" />{' '}
            {t('"{{name}}" calls {{tool}}', { name: hit.shortcut.name || t('This shortcut'), tool: hit.tool.name })}
          </>
        )}
      </div>
      {hit && Object.keys(hit.arguments).length > 0 && <Values values={hit.arguments} />}
      {hit && <Preview key={JSON.stringify([hit.tool.server, hit.tool.name, hit.arguments])} match={hit} />}
    </div>
  );
}
