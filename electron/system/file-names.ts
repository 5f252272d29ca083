/** What the operating systems make of particular names. */
import { join } from 'node:path';
import { msg, type Msg } from '../../src/shared/i18n';
import { entryAt } from './files';

// eslint-disable-next-line no-control-regex
const FORBIDDEN_ON_WINDOWS = /[<>:"|?*\x00-\x1f]/;
const DEVICE_ON_WINDOWS = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)/i;

/** Node would make these on Windows, as a hidden stream of another file or as a file that Explorer can't delete. */
export function faultOfName(name: string, platform = process.platform): Msg | undefined {
  if (platform !== 'win32') return undefined;
  const [character] = FORBIDDEN_ON_WINDOWS.exec(name) ?? [];
  if (character) return msg('changes.windowsCharacter', { name, character });
  if (/[. ]$/.test(name)) return msg('changes.windowsEnding', { name });
  if (DEVICE_ON_WINDOWS.test(name)) return msg('changes.windowsDevice', { name });
  return undefined;
}

const PACKAGE =
  /\.((photos|photo|ap|music|tv|imovie|migratedphoto)library|fcpbundle|sparsebundle|logicx|band|pages|numbers|key|rtfd|scriv|xcodeproj|xcworkspace|lrdata|lrlibrary|pvm|vmwarevm)$/i;
/** Elsewhere than on a Mac, ordinary folders have such names too. */
const PROGRAM = /\.(app|bundle|framework|plugin|kext)$/i;

/** A folder that macOS shows as one file. It may be on a drive that another system reads. */
export function isPackage(folder: string, platform = process.platform): boolean {
  return (
    PACKAGE.test(folder) || (PROGRAM.test(folder) && (platform === 'darwin' || !!entryAt(join(folder, 'Contents'))))
  );
}
