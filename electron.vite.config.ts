import { readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { primeStylesOnce } from './scripts/prime-styles-once.mjs';
import { primeTheme } from './scripts/prime-theme.mjs';

const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => `${folder}/${name.replaceAll('\\', '/')}`);

/** `resources/servers/NAME.ts` or `NAME/index.ts` becomes `NAME-server.js`, and any `NAME.worker.ts` `NAME.worker.js`. */
const servers = filesIn('resources/servers').flatMap((path) => {
  const name = /^resources\/servers\/([\w-]+)(\/index)?\.ts$/.exec(path)?.[1];
  return name ? [[`${name}-server`, path]] : [];
});
const workers = filesIn('electron')
  .filter((path) => path.endsWith('.worker.ts'))
  .map((path) => [basename(path, '.ts'), path]);

// Everything is bundled except `dependencies`: Electron and the two native modules.
export default defineConfig({
  main: {
    resolve: {
      alias: [
        // The package's `main` is a UMD build whose own imports a bundler can't follow.
        { find: /^jsonc-parser$/, replacement: 'jsonc-parser/lib/esm/main.js' },
        // Its Node build declares a `require`, which clashes with the one that electron-vite adds to a chunk.
        { find: /^fflate$/, replacement: 'fflate/browser' },
        // The filesystem server's check of paths. The replacement says why.
        { find: /^\.\/path-validation\.js$/, replacement: resolve('resources/servers/kit/allowed-paths.ts') },
      ],
    },
    build: {
      target: 'node20',
      license: { fileName: 'LICENSES.md' },
      rollupOptions: {
        input: {
          main: 'electron/main.ts',
          cli: 'electron/cli/index.ts',
          ...Object.fromEntries([...servers, ...workers]),
        },
      },
    },
  },
  preload: {
    // A sandboxed preload must be CommonJS.
    build: {
      rollupOptions: {
        input: { preload: 'electron/preload.ts' },
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: 'src/ui',
    plugins: [react(), primeTheme(), primeStylesOnce()],
    build: {
      target: 'chrome146',
      minify: true,
      license: { fileName: 'LICENSES.md' },
      outDir: resolve('out/renderer'),
      chunkSizeWarningLimit: 1500,
      // What the first frame needs is one file.
      rollupOptions: {
        input: resolve('src/ui/index.html'),
        output: { codeSplitting: { groups: [{ name: 'start', tags: ['$initial'] }] } },
      },
    },
  },
});
