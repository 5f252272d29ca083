import { Button, type ButtonProps } from 'primereact/button';
import { useState, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { api } from '../api';

export function IconButton({
  icon,
  label,
  className = '',
  ...rest
}: ButtonProps & { icon: string; label: string }): ReactNode {
  return (
    <Button
      type="button"
      text
      icon={`pi pi-${icon}`}
      className={`icon-button ${className}`}
      aria-label={label}
      title={label}
      {...rest}
    />
  );
}

/** A small action inside a line of text. */
export function LinkButton(props: ButtonProps): ReactNode {
  return <Button type="button" link {...props} />;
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
      type="button"
      severity="danger"
      size="small"
      label={question}
      autoFocus
      onBlur={() => setAsking(false)}
      onClick={onConfirm}
    />
  );
}
