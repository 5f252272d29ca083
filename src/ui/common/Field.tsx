import { useId, type ReactNode } from 'react';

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
