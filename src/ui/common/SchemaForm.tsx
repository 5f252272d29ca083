import { InputText } from 'primereact/inputtext';
import { InputTextarea } from 'primereact/inputtextarea';
import { useState, type FormEvent, type ReactNode } from 'react';
import { typeText } from '../../ai/tools/describe';
import { t } from '../../shared/i18n';
import type { JsonObject } from '../../shared/json';
import { describe, parametersOf } from '../../shared/ollama-schema';
import type { JsonSchema } from '../../shared/schema';
import { Banner } from './Banner';
import { Check } from './Check';
import { Field } from './Field';
import { choicesOf, kindOf, typedFrom, valuesFrom, type Typed } from './form-values';
import { Select } from './Select';
import { Switch } from './Toggle';

function Control({
  id,
  field,
  value,
  onChange,
}: {
  id: string;
  field: JsonSchema;
  value: Typed[string];
  onChange(value: Typed[string]): void;
}): ReactNode {
  const kind = kindOf(field);
  const text = typeof value === 'string' ? value : '';
  if (kind === 'switch')
    return <Switch id={id} label={field.title ?? ''} checked={value === true} onChange={onChange} />;
  if (kind === 'choice')
    return (
      <Select id={id} value={text} options={choicesOf(field)} placeholder={t('common.choose')} onChange={onChange} />
    );
  if (kind === 'line')
    return (
      <InputText
        id={id}
        value={text}
        inputMode="decimal"
        placeholder={typeText(field)}
        onChange={(event) => onChange(event.target.value)}
      />
    );
  if (kind !== 'choices') {
    const look = kind === 'json' ? { className: 'mono', placeholder: typeText(field), rows: 2 } : { rows: 1 };
    return (
      <InputTextarea id={id} value={text} autoResize {...look} onChange={(event) => onChange(event.target.value)} />
    );
  }
  const chosen = Array.isArray(value) ? value : [];
  return (
    <div id={id} className="row wrap" role="group">
      {choicesOf(field.items).map(([option, title]) => (
        <Check
          key={option}
          checked={chosen.includes(option)}
          onChange={(on) => onChange(on ? [...chosen, option] : chosen.filter((other) => other !== option))}
        >
          {title}
        </Check>
      ))}
    </div>
  );
}

interface Props {
  schema: JsonSchema;
  initial?: JsonObject;
  /** Called only with values that fit the schema. */
  onSubmit(values: JsonObject): void;
  /** The form's buttons. */
  children: ReactNode;
}

export function SchemaForm({ schema, initial, onSubmit, children }: Props): ReactNode {
  const [typed, setTyped] = useState(() => typedFrom(schema, initial));
  const [faults, setFaults] = useState<string[]>([]);
  const { properties, required = [] } = parametersOf(schema);
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    const result = valuesFrom(schema, typed);
    setFaults(result.faults);
    if (result.faults.length === 0) onSubmit(result.values);
  };
  return (
    <form className="stack" onSubmit={submit}>
      {Object.entries(properties).map(([key, field]) => (
        <Field
          key={key}
          label={`${field.title ?? key}${required.includes(key) ? ' *' : ''}`}
          hint={describe({ ...field, default: undefined })}
          inline={kindOf(field) === 'switch'}
        >
          {(id) => (
            <Control
              id={id}
              field={field}
              value={typed[key]}
              onChange={(value) => setTyped({ ...typed, [key]: value })}
            />
          )}
        </Field>
      ))}
      {faults.length > 0 && <Banner>{faults.join('\n')}</Banner>}
      <div className="row">{children}</div>
    </form>
  );
}
