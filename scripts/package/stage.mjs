// The npm package needs `electron` as a dependency, which electron-builder refuses, so it is given a manifest of its own.
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..', '..');
const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
export const MANIFEST = manifestIn(ROOT);
export const ICON = join(ROOT, 'resources', 'icons', 'icon.png');
/** The copyright line of the licence, as [whole, holder]. */
export const COPYRIGHT = /^Copyright \(c\) [\d-]+ (.+)$/m.exec(readFileSync(join(ROOT, 'LICENSE'), 'utf8'));

/** Electron is the runtime itself, and has SQLite built in. */
const BUILT_IN = ['electron', '@photostructure/sqlite'];

const WITHOUT_GPU = `import { app } from 'electron';
app.commandLine.appendSwitch('disable-gpu');
await import('./${MANIFEST.main}');
`;

/** Copies a package and what it needs. Of a native module's binaries, npm has installed only this system's. */
function copyModule(name, stage) {
  const [from, to] = [ROOT, stage].map((folder) => join(folder, 'node_modules', name));
  if (!existsSync(from) || existsSync(to)) return;
  cpSync(from, to, { recursive: true, dereference: true });
  const { dependencies, optionalDependencies } = manifestIn(from);
  for (const needed of Object.keys({ ...dependencies, ...optionalDependencies })) copyModule(needed, stage);
}

/** Fills `stage` with the app. `withoutGpu` is for the fallback Electron, which otherwise draws no frame. */
export function stageApp(stage, { withoutGpu }) {
  const { name, productName, version, description, license, type, main } = MANIFEST;
  const dependencies = Object.fromEntries(
    Object.entries(MANIFEST.dependencies).filter(([key]) => !BUILT_IN.includes(key)),
  );
  for (const path of ['out', 'LICENSE']) cpSync(join(ROOT, path), join(stage, path), { recursive: true });
  for (const key of Object.keys(dependencies)) copyModule(key, stage);
  if (withoutGpu) writeFileSync(join(stage, 'without-gpu.js'), WITHOUT_GPU);
  const manifest = {
    ...{ name, productName, version, description, license, type, dependencies },
    author: COPYRIGHT[1],
    desktopName: `${name}.desktop`,
    main: withoutGpu ? 'without-gpu.js' : main,
  };
  writeFileSync(join(stage, 'package.json'), JSON.stringify(manifest, null, 2));
}
