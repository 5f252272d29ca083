import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const project = (name: string, include: string[], seconds: number, fileParallelism: boolean): object => ({
  test: {
    name,
    include,
    fileParallelism,
    // It takes a second to load, in every server that a test starts. The tests of it turn it on.
    env: name === 'live' ? {} : { WRENCHY_SEARCH_MODEL: 'off' },
    testTimeout: seconds * 1000,
    hookTimeout: seconds * 1000,
    expect: { poll: { timeout: 15_000 } },
  },
});

export default defineConfig({
  test: {
    // Most tests wait for other processes, so even two cores take two workers.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    projects: [
      project('unit', ['{src,electron,resources,bench}/**/*.test.{ts,tsx}', 'tests/integration/*.test.ts'], 60, true),
      project('e2e', ['tests/e2e/*.test.ts'], 120, false),
      project('live', ['tests/live/*.test.ts'], 900, false),
      project('package', ['tests/package/*.test.ts'], 300, true),
    ],
  },
});
