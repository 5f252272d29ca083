import type { Preview, PreviewStep } from '../../src/shared/changes';

const CAUTIONS = {
  address: 'The model wrote this address itself. The site gets all that is in it.',
  memory: 'This is not in your own words, and may come from a file, a page or a tool.',
};

function linesOf(step: PreviewStep): string[] {
  if (step.kind === 'move') return [`Moves ${step.path} to ${step.to}`];
  if (step.kind === 'mkdir') return [`Creates the folder ${step.path}`];
  if (step.kind === 'delete') return [`Deletes ${step.path}${step.folder ? ' and all that is in it' : ''}`];
  return [
    `${{ create: 'Creates', overwrite: 'Overwrites', edit: 'Edits' }[step.kind]} ${step.path}`,
    ...step.diff,
    ...(step.hiddenLines > 0 ? [`…and ${step.hiddenLines} more lines`] : []),
    ...(step.drops ? [`Warning: this drops ${step.drops}% of the file.`] : []),
  ];
}

export function privateLines(preview: Preview | undefined): string[] {
  return (preview?.private?.paths ?? [])
    .slice(0, 10)
    .map((path) => `${path} is hidden, or may hold keys or passwords.`);
}

/** What a call would do, for a question in the terminal. */
export function describeCall(name: string, values: object, preview: Preview | undefined): string {
  return [
    ...(preview?.stale ? ['The files changed since you were asked.'] : []),
    ...privateLines(preview),
    ...(preview?.caution ? [CAUTIONS[preview.caution]] : []),
    ...(preview?.steps.length ? preview.steps.flatMap(linesOf) : [`Run ${name} ${JSON.stringify(values, null, 2)}`]),
    ...(preview?.skipped ?? []).map(({ why }) => `Left out: ${why}`),
    ...(preview?.undoable === false ? ["Wrenchy can't undo this."] : []),
  ].join('\n');
}
