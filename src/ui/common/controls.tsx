import { Button } from 'primereact/button';
import { Dropdown } from 'primereact/dropdown';
import { InputSwitch } from 'primereact/inputswitch';
import { ProgressBar } from 'primereact/progressbar';
import { useId, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import { formatBytes } from '../../shared/text';
import { api } from '../api';
import type { Job } from './hooks';

export function Icon({ name, className = '' }: { name: string; className?: string }): ReactNode {
  return <i className={`pi pi-${name} ${className}`} aria-hidden="true" />;
}

export function IconButton({
  icon,
  label,
  onClick,
}: {
  icon: string;
  label: string;
  onClick(event: MouseEvent): void;
}): ReactNode {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await api('app.copy', { text });
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  };
  return <IconButton icon={copied ? 'check' : 'copy'} label={copied ? 'Copied' : label} onClick={() => void copy()} />;
}

export function Banner({
  tone = 'error',
  children,
  actions,
}: {
  tone?: 'error' | 'info';
  children: ReactNode;
  actions?: ReactNode;
}): ReactNode {
  return (
    <div className={`banner ${tone}`} role={tone === 'error' ? 'alert' : 'note'}>
      <Icon name={tone === 'error' ? 'exclamation-circle' : 'info-circle'} />
      <div className="grow">
        <div className="banner-text">{children}</div>
        {actions && <div className="row wrap">{actions}</div>}
      </div>
    </div>
  );
}

/** A labelled control. `children` gets the id that the label points to. */
export function Field({
  label,
  hint,
  inline,
  children,
}: {
  label: string;
  hint?: ReactNode;
  inline?: boolean;
  children(id: string): ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <div className={inline ? 'field inline' : 'field'}>
      <div className="grow">
        <label htmlFor={id}>{label}</label>
        {hint && <div className="hint">{hint}</div>}
      </div>
      {children(id)}
    </div>
  );
}

export function Toggle({
  label,
  hint,
  checked,
  onChange,
}: {
  label: string;
  hint?: string;
  checked: boolean;
  onChange(checked: boolean): void;
}): ReactNode {
  return (
    <Field label={label} hint={hint} inline>
      {(id) => <InputSwitch inputId={id} checked={checked} onChange={(event) => onChange(event.value)} />}
    </Field>
  );
}

interface SelectProps<T> {
  value: T | undefined;
  options: readonly (readonly [T, string])[];
  onChange: (value: NoInfer<T>) => void;
  id?: string;
  label?: string;
  placeholder?: string;
}

export function Select<T extends string | number>({
  value,
  options,
  onChange,
  id,
  label,
  placeholder,
}: SelectProps<T>): ReactNode {
  const items = options.map(([option, text]) => ({ value: option, label: text }));
  return (
    <Dropdown
      inputId={id}
      ariaLabel={label}
      placeholder={placeholder}
      value={value}
      options={items}
      optionValue="value"
      onChange={(event) => onChange(event.value as T)}
    />
  );
}

export function Tabs<T extends string>({
  tabs,
  active,
  onChange,
}: {
  tabs: readonly T[];
  active: NoInfer<T>;
  onChange: (tab: NoInfer<T>) => void;
}): ReactNode {
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!move) return;
    const index = (tabs.indexOf(active) + move + tabs.length) % tabs.length;
    onChange(tabs[index] as T);
    (event.currentTarget.children[index] as HTMLElement).focus();
  };
  return (
    <div className="tabs" role="tablist" onKeyDown={onKeyDown}>
      {tabs.map((tab) => (
        <button
          key={tab}
          type="button"
          role="tab"
          aria-selected={tab === active}
          tabIndex={tab === active ? 0 : -1}
          onClick={() => onChange(tab)}
        >
          {tab}
        </button>
      ))}
    </div>
  );
}

/** A row that opens. What is inside is drawn only while it is open. */
export function Disclosure({
  summary,
  className = '',
  children,
}: {
  summary: ReactNode;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details
      className={`disclosure ${className}`}
      onToggle={(event) => event.target === event.currentTarget && setOpen(event.currentTarget.open)}
    >
      <summary>
        {summary}
        <Icon name="chevron-down" className="chevron" />
      </summary>
      {open && <div className="disclosed">{children}</div>}
    </details>
  );
}

/** A button that asks once more, in place, before it does something that can't be taken back. */
export function ConfirmButton({
  label,
  question,
  onConfirm,
}: {
  label: string;
  question: string;
  onConfirm(): void;
}): ReactNode {
  const [asking, setAsking] = useState(false);
  if (!asking) return <IconButton icon="trash" label={label} onClick={() => setAsking(true)} />;
  return (
    <Button
      className="confirm"
      label={question}
      severity="danger"
      autoFocus
      onBlur={() => setAsking(false)}
      onClick={onConfirm}
    />
  );
}

export function JobStatus({ job, bytes = true }: { job: Job; bytes?: boolean }): ReactNode {
  if (job.problem) return <Banner>{job.problem.message}</Banner>;
  if (!job.running) return null;
  const { status = 'Starting', completed = 0, total } = job.progress ?? {};
  return (
    <div className="job">
      <div className="row">
        <span className="grow" role="status">
          {status}
        </span>
        {bytes && !!total && <span className="hint">{`${formatBytes(completed)} of ${formatBytes(total)}`}</span>}
        <Button label="Cancel" text onClick={job.cancel} />
      </div>
      <ProgressBar
        aria-label={status}
        mode={total ? 'determinate' : 'indeterminate'}
        value={total ? Math.floor((100 * completed) / total) : 0}
        showValue={false}
      />
    </div>
  );
}
