import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

// Everything is bundled except `dependencies`: Electron and the two native modules.
export default defineConfig({
  main: {
    // The package's `main` is a UMD build whose own imports a bundler can't follow.
    resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
    build: {
      target: 'node20',
      rollupOptions: {
        input: { main: 'electron/main.ts', cli: 'electron/cli/index.ts', 'files-server': 'resources/servers/files.ts' },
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
    plugins: [react()],
    build: {
      target: 'chrome146',
      minify: true,
      outDir: resolve('out/renderer'),
      chunkSizeWarningLimit: 1500,
      rollupOptions: { input: resolve('src/ui/index.html') },
    },
  },
});
