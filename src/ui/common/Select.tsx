import { Dropdown } from 'primereact/dropdown';
import { useEffect, useId, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { Field } from './Field';
import { AT_ONCE } from './popups';

export interface SelectProps<Value> {
  value: Value | undefined;
  options: readonly (readonly [value: Value, label: string, detail?: ReactNode])[];
  onChange(value: NoInfer<Value>): void;
  /** A `Field` names it by its `id`, and otherwise `label` does. */
  id?: string;
  label?: string;
  placeholder?: string;
  className?: string;
  onFocus?(): void;
}

/** PrimeReact's own text box has the focus, but doesn't tell a screen reader that it is a combobox. */
function describe(box: HTMLInputElement | null, listId: string, label: string | undefined): void {
  const list = document.getElementById(listId);
  if (!box) return;
  box.role = 'combobox';
  box.ariaLabel = label ?? null;
  box.ariaExpanded = String(!!list);
  box.setAttribute('aria-controls', listId);
}

export function Select<Value extends string | number>({
  value,
  options,
  onChange,
  id,
  label,
  placeholder,
  ...rest
}: SelectProps<Value>): ReactNode {
  const listId = useId();
  const box = useRef<HTMLInputElement>(null);
  const update = (): void => describe(box.current, listId, label);
  useEffect(update);
  // Escape closes the open list, and not the dialog around it too. The option that had the focus goes with the list.
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || !document.getElementById(listId)) return;
    event.stopPropagation();
    box.current?.focus();
  };
  const chosen = options.findIndex(([option]) => option === value);
  return (
    <Dropdown
      {...rest}
      inputId={id}
      focusInputRef={box}

      // By place, since a dropdown takes an empty value for none.
      options={options.map(([, text], at) => ({ at, label: text }))}
      optionValue="at"
      dataKey="at"
      value={chosen < 0 ? null : chosen}
      placeholder={chosen < 0 ? placeholder || String(value ?? '') : undefined}
      scrollHeight="min(24rem, 45vh)"
      itemTemplate={({ at }: { at: number }) => (
        <>
          <span className="ellipsis grow">{options[at]?.[1]}</span> {options[at]?.[2]}
        </>
      )}
      onChange={({ value: at }) => options[at as number] && onChange(options[at as number]![0])}
      onShow={update}
      onHide={update}
      onKeyDown={onKeyDown}
      transitionOptions={AT_ONCE}
      pt={{
        root: { 'aria-activedescendant': undefined },

        list: { id: listId, 'aria-label': t('common.choose') },
        item: { 'aria-label': undefined },
        wrapper: { tabIndex: -1 },
        select: { 'aria-hidden': true, 'aria-label': undefined },
        trigger: { 'aria-hidden': true, 'aria-label': undefined },
      }}
    />
  );
}

export function SelectField<Value extends string | number>({
  label,
  hint,
  ...props
}: SelectProps<Value> & { label: string; hint?: string }): ReactNode {
  return (
    <Field label={label} hint={hint} inline>
      {(id) => <Select id={id} {...props} />}
    </Field>
  );
}
