import fc from 'fast-check';
import { expect, test } from 'vitest';
import { launchLine, splitCommandLine } from './servers';

test.each([
  ['npx -y pkg "/My Files" \'a b\'', ['npx', '-y', 'pkg', '/My Files', 'a b']],
  ['"C:\\Program Files\\node.exe" C:\\srv\\ --port=1', ['C:\\Program Files\\node.exe', 'C:\\srv\\', '--port=1']],
  ['docker run \\\n  -i /My\\ Files', ['docker', 'run', '-i', '/My Files']],
])('%s is split as a user means it', (line, parts) => expect(splitCommandLine(line)).toEqual(parts));

test('a launch line reads back as the same command', () => {
  fc.assert(
    fc.property(
      fc.array(fc.string()),
      (args) => void expect(splitCommandLine(launchLine({ command: 'run', args, env: {} }))).toEqual(['run', ...args]),
    ),
    { seed: 11, numRuns: 500 },
  );
});
