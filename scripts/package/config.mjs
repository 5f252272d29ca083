import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { COPYRIGHT, ICON, MANIFEST } from './stage.mjs';

export const DESKTOP_ENTRY = {
  Name: MANIFEST.productName,
  GenericName: 'AI chat',
  'GenericName[es]': 'Chat con IA',
  Comment: MANIFEST.description,
  Keywords: 'AI;LLM;Ollama;MCP;chat;',
  Categories: 'Utility;',
};

const command = (file, name) => [{ from: join(import.meta.dirname, file), to: `bin/${name}` }];

/** electron-builder tidies only an Electron that it downloaded. The fallback also has a link that leads nowhere. */
function tidy({ appOutDir }) {
  const dangling = readdirSync(appOutDir).filter((name) => !existsSync(join(appOutDir, name)));
  for (const name of ['resources/default_app.asar', 'version', ...dangling])
    rmSync(join(appOutDir, name), { force: true });
}

/**
 * electron-builder's settings. Without `electronDist` it downloads that version.
 * @returns {import('electron-builder').Configuration}
 */
export function builderConfig({ output, electronVersion, electronDist }) {
  return {
    appId: 'app.wrenchy',
    copyright: COPYRIGHT[0],
    artifactName: '${name}-${version}-${os}-${arch}.${ext}',
    directories: { output },
    icon: ICON,
    publish: null,
    npmRebuild: false,
    electronVersion,
    ...(electronDist && { electronDist, afterExtract: tidy }),
    electronLanguages: ['en', 'es'],
    files: ['**', '!out/.*'],
    asarUnpack: ['**/*.node'],
    electronFuses: {
      // The bundled servers and the command run on it.
      runAsNode: true,
      enableNodeOptionsEnvironmentVariable: false,
      enableNodeCliInspectArguments: false,
      enableEmbeddedAsarIntegrityValidation: true,
      onlyLoadAppFromAsar: true,
      // The window has no cookies, and on macOS this asks for the keychain at each start of an unsigned build.
      enableCookieEncryption: false,
      grantFileProtocolExtraPrivileges: false,
      // Apple silicon doesn't run a binary whose signature the fuses have broken.
      resetAdHocDarwinSignature: true,
    },
    linux: {
      executableName: MANIFEST.name,
      category: 'Utility',
      syncDesktopName: true,
      desktop: { entry: DESKTOP_ENTRY },
      extraResources: command('wrenchy.sh', 'wrenchy'),
    },
    mac: {
      target: 'dmg',
      category: 'public.app-category.productivity',
      extraResources: command('wrenchy.sh', 'wrenchy'),
    },
    win: { target: 'nsis', extraResources: command('wrenchy.cmd', 'wrenchy.cmd') },
    nsis: { oneClick: false, allowToChangeInstallationDirectory: true },
  };
}
