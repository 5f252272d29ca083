import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import { InputTextarea } from 'primereact/inputtextarea';
import { useState, type ReactNode } from 'react';
import { summaryOf, typeText } from '../../ai/tools/describe';
import { t } from '../../shared/i18n';
import { parametersOf } from '../../shared/ollama-schema';
import type { Shortcut } from '../../shared/shortcuts';
import type { Tool } from '../../shared/tools';
import { api } from '../api';
import { ProblemBanner } from '../common/Banner';
import { Disclosure } from '../common/Disclosure';
import { Field } from '../common/Field';
import { Select } from '../common/Select';
import { useJob } from '../common/use-job';
import { useApp } from '../state/app';
import { EMPTY_SLOT, formOf, ruleOf, slotNamesOf, type RuleForm, type SlotForm } from './rule-form';
import { Tester } from './Tester';

interface LinesProps {
  label: string;
  hint?: string;
  placeholder?: string;
  value: string;
  onChange(value: string): void;
}

function Lines({ label, hint, placeholder, value, onChange }: LinesProps): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(id) => (
        <InputTextarea
          id={id}
          className="mono growing"
          dir="auto"
          placeholder={placeholder}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}

function SlotFields({
  name,
  slot,
  onChange,
}: {
  name: string;
  slot: SlotForm;
  onChange(slot: SlotForm): void;
}): ReactNode {
  const summary = [
    <code key="name">{`{${name}}`}</code>,
    <span key="about" className="hint ellipsis grow">
      {[slot.words, slot.values].filter(Boolean).join('\n').replaceAll('\n', ', ') || t('shortcuts.takesTypedPlace')}
    </span>,
  ];
  return (
    <Disclosure className="card" summary={summary}>
      <Field label={t('shortcuts.readItAs')} inline>
        {(id) => (
          <Select
            id={id}
            value={slot.type ?? 'auto'}
            options={[
              ['auto', t('shortcuts.toolType')],
              ['name', t('shortcuts.shortName')],
              ['date', t('shortcuts.date')],
              ['past', t('shortcuts.datePast')],
              ['text', t('shortcuts.wholeSentences')],
            ]}
            onChange={(type) => onChange({ ...slot, type: type === 'auto' ? undefined : type })}
          />
        )}
      </Field>
      <div className="field-grid">
        <Lines
          label={t('shortcuts.onlyWordsOneLine')}
          value={slot.words}
          onChange={(words) => onChange({ ...slot, words })}
        />
        <Lines
          label={t('shortcuts.neverTheseWords')}
          value={slot.except}
          onChange={(except) => onChange({ ...slot, except })}
        />
        <Lines
          label={t('shortcuts.wordsStandValues')}
          placeholder="pendientes = pending"
          value={slot.values}
          onChange={(values) => onChange({ ...slot, values })}
        />
      </div>
    </Disclosure>
  );
}

interface Props {
  start: Shortcut;
  previousName?: string;
  /** The tester takes these into account too. */
  others: Shortcut[];
  onDone(): void;
}

export function ShortcutForm({ start, previousName, others, onDone }: Props): ReactNode {
  const [form, setForm] = useState(() => formOf(start));
  const tools = useApp((state) => state.tools);
  const job = useJob();
  const change = (part: Partial<RuleForm>): void => setForm({ ...form, ...part });
  const titleOf = ({ server, name }: Tool): string => `${name} (${server})`;
  const tool = tools.find(({ server, name }) => name === form.tool && (form.server ?? server) === server);
  const { properties, required = [] } = parametersOf(tool?.inputSchema ?? {});
  const slots = slotNamesOf(form);
  const fixedKeys = [
    ...new Set([
      ...Object.keys(properties).filter((key) => !slots.includes(key)),
      ...Object.keys(form.fixed).filter((key) => form.fixed[key] || slots.includes(key)),
    ]),
  ];
  const shortcut = ruleOf(form, start, tool?.inputSchema);
  const chooseTool = (title: string): void => {
    const chosen = tools.find((other) => titleOf(other) === title);
    if (chosen) change({ server: chosen.server, tool: chosen.name, fixed: {} });
  };
  const save = (): void => job.run(() => api('shortcuts.save', { shortcut, previousName }).then(onDone));

  return (
    <form className="stack" onSubmit={(event) => (event.preventDefault(), save())}>
      <h3>{previousName ? t('common.editName', { name: previousName }) : t('shortcuts.addShortcut')}</h3>
      <div className="field-grid">
        <Field label={t('common.name')}>
          {(id) => (
            <InputText
              id={id}
              required
              autoFocus
              value={form.name}
              onChange={({ target }) => change({ name: target.value })}
            />
          )}
        </Field>
        <Field label={t('common.tool')}>
          {(id) => (
            <Select
              id={id}
              value={tool ? titleOf(tool) : form.tool}
              placeholder={tools.length > 0 ? t('common.choose') : t('shortcuts.noServerRunning')}
              options={tools.map((one) => [titleOf(one), titleOf(one)])}
              onChange={chooseTool}
            />
          )}
        </Field>
      </div>
      {tool?.description && <div className="hint">{summaryOf(tool, tools)}</div>}
      <Lines
        label={t('shortcuts.phrases')}
        hint={t('shortcuts.wholeQuestionsOne')}
        placeholder={t('shortcuts.priceOfQ')}
        value={form.phrases}
        onChange={(phrases) => change({ phrases })}
      />
      {slots.map((name) => (
        <SlotFields
          key={name}
          name={name}
          slot={form.slots[name] ?? EMPTY_SLOT}
          onChange={(slot) => change({ slots: { ...form.slots, [name]: slot } })}
        />
      ))}
      {fixedKeys.length > 0 && (
        <fieldset>
          <legend>{t('shortcuts.fixedValues')}</legend>
          <div className="field-grid">
            {fixedKeys.map((key) => (
              <Field key={key} label={required.includes(key) ? `${key} *` : key}>
                {(id) => (
                  <InputTextarea
                    id={id}
                    className="growing one-line"
                    placeholder={properties[key] && typeText(properties[key])}
                    value={form.fixed[key] ?? ''}
                    onChange={({ target }) => change({ fixed: { ...form.fixed, [key]: target.value } })}
                  />
                )}
              </Field>
            ))}
          </div>
        </fieldset>
      )}
      <Lines
        label={t('shortcuts.answer')}
        hint={t('shortcuts.optionalFieldShows')}
        value={form.answer}
        onChange={(answer) => change({ answer })}
      />
      <Tester shortcuts={[{ ...shortcut, disabled: false }, ...others]} />
      <ProblemBanner problem={job.problem} />
      <div className="row">
        <Button type="submit" label={t('common.save')} loading={job.running} />
        <Button type="button" label={t('common.cancel')} text onClick={onDone} />
      </div>
    </form>
  );
}
