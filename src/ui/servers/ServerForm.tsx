import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import { InputTextarea } from 'primereact/inputtextarea';
import { useState, type ReactNode } from 'react';
import { WrenchyError } from '../../shared/errors';
import { t } from '../../shared/i18n';
import { isRemote, launchLine, splitCommandLine, type ServerDraft, type ServerEntry } from '../../shared/servers';
import { api } from '../api';
import { ProblemBanner } from '../common/Banner';
import { Field } from '../common/Field';
import { Toggle } from '../common/Toggle';
import { useJob } from '../common/use-job';
import { SecretsNote, trustHint } from './SecretsNote';

const linesOf = (pairs: Record<string, string>, joint: string): string =>
  Object.entries(pairs)
    .map((pair) => pair.join(joint))
    .join('\n');

function pairsOf(text: string, joint: string): Record<string, string> {
  const pairs = text
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map((line): [string, string] => {
      const at = line.indexOf(joint);
      if (at < 1) throw new WrenchyError('bad-input', t('servers.writeEachLineName', { joint }));
      return [
        line.slice(0, at).trim(),
        line
          .slice(at + 1)
          .trim()
          .replace(/^(["'])(.*)\1$/, '$2'),
      ];
    });
  return Object.fromEntries(pairs);
}

export function ServerForm({
  existing,
  start = existing,
  onDone,
}: {
  existing?: ServerDraft;
  start?: ServerDraft;
  onDone(): void;
}): ReactNode {
  const old = start?.entry;
  const oldStdio = old && !isRemote(old) ? old : undefined;
  const oldRemote = old && isRemote(old) ? old : undefined;
  const initial = {
    id: start?.id ?? '',
    line: old ? launchLine(old) : '',
    pairs: oldRemote ? linesOf(oldRemote.headers, ': ') : linesOf(oldStdio?.env ?? {}, '='),
    cwd: oldStdio?.cwd ?? '',
    timeout: String(old?.timeout ?? ''),
  };
  const [form, setForm] = useState({ ...initial, trusted: old?.trusted ?? false, dev: oldStdio?.dev ?? false });
  const job = useJob();
  const remote = /^https?:\/\//i.test(form.line.trim()) || form.line === oldRemote?.url;
  const bind = (
    key: keyof typeof initial,
  ): { value: string; onChange(event: { target: { value: string } }): void } => ({
    value: form[key],
    onChange: (event) => setForm({ ...form, [key]: event.target.value }),
  });

  const save = async (): Promise<void> => {
    const options = { disabled: old?.disabled, trusted: form.trusted, timeout: Number(form.timeout) || undefined };
    // What wasn't touched is kept exactly, since a line of text can't hold every value.
    const untouched = (key: 'line' | 'pairs'): boolean => form[key] === initial[key];
    const [command = '', ...args] =
      oldStdio && untouched('line') ? [oldStdio.command, ...oldStdio.args] : splitCommandLine(form.line);
    const entry: ServerEntry = remote
      ? { ...oldRemote, url: form.line.trim(), headers: pairsOf(form.pairs, ':'), ...options }
      : {
          ...oldStdio,
          command,
          args,
          env: oldStdio && untouched('pairs') ? oldStdio.env : pairsOf(form.pairs, '='),
          cwd: form.cwd.trim() || undefined,
          dev: form.dev,
          ...options,
        };
    await api('servers.save', { id: form.id, entry, previousId: existing?.id });
    onDone();
  };
  return (
    <form className="stack" onSubmit={(event) => (event.preventDefault(), job.run(save))}>
      {existing && <h3>{t('common.editName', { name: existing.id })}</h3>}
      <Field label={t('common.name')}>{(id) => <InputText id={id} required {...bind('id')} />}</Field>
      <Field label={t('servers.commandOrUrl')} hint={t('servers.commandRunsComputer')}>
        {(id) => (
          <InputText
            id={id}
            className="mono"
            required
            placeholder="npx -y @modelcontextprotocol/server-memory"
            {...bind('line')}
          />
        )}
      </Field>
      <Field label={remote ? t('servers.headers') : t('servers.environmentVariables')} hint={<SecretsNote />}>
        {(id) => (
          <InputTextarea
            id={id}
            className="mono"
            rows={2}
            autoResize
            placeholder={remote ? 'Authorization: Bearer …' : 'NAME=value'}
            {...bind('pairs')}
          />
        )}
      </Field>
      <div className="row">
        {!remote && (
          <Field label={t('servers.workingFolder')}>
            {(id) => <InputText id={id} placeholder={t('common.optional')} {...bind('cwd')} />}
          </Field>
        )}
        <Field label={t('servers.timeOutSeconds')}>
          {(id) => (
            <InputText id={id} type="number" min={1} max={3600} step="any" placeholder="60" {...bind('timeout')} />
          )}
        </Field>
      </div>
      <Toggle
        label={t('servers.trustThisServer')}
        hint={trustHint()}
        checked={form.trusted}
        onChange={(trusted) => setForm({ ...form, trusted })}
      />
      {!remote && (
        <Toggle
          label={t('servers.developmentMode')}
          hint={t('servers.restartWhenFilesChange')}
          checked={form.dev}
          onChange={(dev) => setForm({ ...form, dev })}
        />
      )}
      <ProblemBanner problem={job.problem} />
      <div className="row">
        <Button type="submit" label={existing ? t('common.save') : t('servers.addAndStart')} loading={job.running} />
        <Button type="button" label={t('common.cancel')} text onClick={onDone} />
      </div>
    </form>
  );
}
