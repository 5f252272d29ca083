// electron-builder fetches its own archivers from GitHub. The system's tar and dpkg-deb need no network.
import { execFile, execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { DESKTOP_ENTRY } from './config.mjs';
import { COPYRIGHT, ICON, MANIFEST, ROOT } from './stage.mjs';

const run = promisify(execFile);
const { name, productName, version, description } = MANIFEST;
const PREFIX = `/opt/${productName}`;
const DEPENDS = ['libgtk-3-0t64 | libgtk-3-0', 'libasound2t64 | libasound2', 'libnss3', 'libgbm1', 'procps'];

const lines = (fields, separator) =>
  Object.entries(fields)
    .map(([key, value]) => `${key}${separator}${value}\n`)
    .join('');

export async function makeArchive(unpacked, file) {
  const rename = `--transform=s,^${basename(unpacked)},${name}-${version},`;
  await run('tar', ['-czf', file, '--owner=0', '--group=0', rename, '-C', dirname(unpacked), basename(unpacked)]);
}

/** `root` is an empty folder in which the package's files are laid out. */
export async function makeDeb(unpacked, file, root) {
  const at = (path) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    return join(root, path);
  };
  const output = (program, ...args) => execFileSync(program, args, { encoding: 'utf8' }).split(/\s/)[0];
  cpSync(unpacked, at(PREFIX), { recursive: true, verbatimSymlinks: true });
  symlinkSync(`../..${PREFIX}/resources/bin/${name}`, at(`/usr/bin/${name}`));
  cpSync(ICON, at(`/usr/share/icons/hicolor/512x512/apps/${name}.png`));
  cpSync(ICON.replace(/png$/, 'svg'), at(`/usr/share/icons/hicolor/scalable/apps/${name}.svg`));
  writeFileSync(at(`/usr/share/doc/${name}/copyright`), readFileSync(join(ROOT, 'LICENSE')));
  const entry = { Type: 'Application', ...DESKTOP_ENTRY, Exec: `/usr/bin/${name}`, Icon: name, StartupWMClass: name };
  writeFileSync(at(`/usr/share/applications/${name}.desktop`), `[Desktop Entry]\n${lines(entry, '=')}`);
  const control = {
    Package: name,
    Version: version.replace('-', '~'),
    Architecture: output('dpkg', '--print-architecture'),
    Maintainer: COPYRIGHT[1],
    'Installed-Size': output('du', '-sk', root),
    Depends: DEPENDS.join(', '),
    Recommends: 'xdg-utils, fonts-noto-color-emoji',
    Section: 'utils',
    Priority: 'optional',
    Description: description,
  };
  writeFileSync(at('/DEBIAN/control'), lines(control, ': '));
  await run('chmod', ['-R', 'u=rwX,go=rX', root]);
  // Chromium's sandbox needs this where user namespaces are forbidden, as on Ubuntu 24.04.
  chmodSync(at(`${PREFIX}/chrome-sandbox`), 0o4755);
  await run('dpkg-deb', ['--root-owner-group', '-Zgzip', '-z6', '--build', root, file]);
}
