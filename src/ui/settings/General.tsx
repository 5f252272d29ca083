import { InputText } from 'primereact/inputtext';
import type { ReactNode } from 'react';
import { MAX_STEPS, type Settings } from '../../shared/settings';
import { Field, Select, Toggle } from '../common/controls';
import { updateSettings, useApp } from '../state/app';

type ChoiceKey = 'theme' | 'toolMode' | 'thinking' | 'contextLength';

function Choice<Key extends ChoiceKey>({
  name,
  label,
  hint,
  options,
}: {
  name: Key;
  label: string;
  hint?: string;
  options: [Settings[Key], string][];
}): ReactNode {
  const value = useApp((state) => state.settings[name]);
  return (
    <Field label={label} hint={hint} inline>
      {(id) => (
        <Select
          id={id}
          value={value}
          options={options}
          onChange={(chosen) => void updateSettings({ [name]: chosen })}
        />
      )}
    </Field>
  );
}

const CONTEXT_SIZES = [4096, 8192, 16_384, 32_768, 65_536, 131_072].map((size): [number, string] => [
  size,
  `${size.toLocaleString('en')} tokens`,
]);

export function General(): ReactNode {
  const { maxSteps, headStart } = useApp((state) => state.settings);
  const setSteps = (input: HTMLInputElement): void =>
    void (input.value !== '' && input.validity.valid && updateSettings({ maxSteps: Number(input.value) }));
  return (
    <div className="stack loose">
      <Choice
        name="theme"
        label="Theme"
        options={[
          ['system', 'Follow the system'],
          ['light', 'Light'],
          ['dark', 'Dark'],
        ]}
      />
      <Choice
        name="toolMode"
        label="Tool mode"
        hint="Automatic goes by the model's size and abilities, or by its test if you ran one."
        options={[
          ['auto', 'Automatic'],
          ['native', 'Native'],
          ['prompt', 'Prompt'],
          ['guided', 'Guided'],
        ]}
      />
      <Field
        label="Rounds of tool calls"
        hint={`After this many (1 to ${MAX_STEPS}), the model answers from what it has, and you can let it continue.`}
        inline
      >
        {(id) => (
          <InputText
            id={id}
            type="number"
            min={1}
            max={MAX_STEPS}
            defaultValue={maxSteps}
            onChange={(event) => setSteps(event.target)}
            onBlur={(event) => (event.target.value = String(maxSteps))}
          />
        )}
      </Field>
      <Choice
        name="thinking"
        label="Thinking"
        hint="For models that can think. A level means On for those that have no levels."
        options={[
          ['on', 'On'],
          ['off', 'Off'],
          ['low', 'Low'],
          ['medium', 'Medium'],
          ['high', 'High'],
        ]}
      />
      <Choice
        name="contextLength"
        label="Context size"
        hint="Automatic goes by the model's limit and this computer's memory."
        options={[[0, 'Automatic'], ...CONTEXT_SIZES]}
      />
      <Toggle
        label="Head start"
        hint="Load the model and let it read its instructions while you type. Never for a remote model."
        checked={headStart}
        onChange={(on) => void updateSettings({ headStart: on })}
      />
    </div>
  );
}
