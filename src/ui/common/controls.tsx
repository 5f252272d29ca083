import { createElement, useId, useState, type ComponentProps, type KeyboardEvent, type ReactNode } from 'react';
import type { Problem } from '../../shared/errors';
import { t, translated } from '../../shared/i18n';

import { api } from '../api';
import { keepEscape } from './keyboard';

export function Icon({ name, className = '' }: { name: string; className?: string }): ReactNode {
  return <i className={`pi pi-${name} ${className}`} aria-hidden="true" />;
}

export function IconButton({
  icon,
  label,
  ...rest
}: { icon: string; label: string } & ComponentProps<'button'>): ReactNode {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

export function CopyButton({ text, label = t('common.copy') }: { text: string; label?: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await api('app.copy', { text });
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  };
  return (
    <IconButton
      icon={copied ? 'check' : 'copy'}
      label={copied ? t('common.copied') : label}
      onClick={() => void copy()}
    />
  );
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

export function ProblemBanner({ problem }: { problem?: Problem }): ReactNode {
  return problem && <Banner>{translated(problem, 'message')}</Banner>;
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
  const choose = (chosen: string): void => {
    const option = options.find(([candidate]) => String(candidate) === chosen);
    if (option) onChange(option[0]);
  };
  const isListed = options.some(([option]) => option === value);
  return (
    <select
      id={id}
      aria-label={label}
      value={value ?? ''}
      onKeyDown={keepEscape}
      onChange={(event) => choose(event.target.value)}
    >
      <ShownChoice />
      {!isListed && (
        <option value={value ?? ''} hidden>
          {value || placeholder}
        </option>
      )}
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** The closed face of a `select`, as an element that can be styled. */
export function ShownChoice(): ReactNode {
  return (
    <button type="button" tabIndex={-1} aria-hidden="true">
      {createElement('selectedcontent')}
    </button>
  );
}

export function Tabs<T extends string>({
  tabs: labels,
  active,
  onChange,
}: {
  tabs: Record<T, string>;
  active: NoInfer<T>;
  onChange: (tab: NoInfer<T>) => void;
}): ReactNode {
  const tabs = Object.keys(labels) as T[];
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
          {labels[tab]}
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
    <button type="button" className="confirm" autoFocus onBlur={() => setAsking(false)} onClick={onConfirm}>
      {question}
    </button>
  );
}
