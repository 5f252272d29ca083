/** Files as a model picks them: one by one, or many by a pattern. */
import { extensionOf } from '../../../shared/file-types';
import { msg } from '../../../shared/i18n';
import type { JsonSchema } from '../../../shared/schema';
import { parentOf } from '../../workspace/workspace';
import { joinPath, type Scene } from './action';
import { pathSchema } from './paths';

const MAX_PICKED = 40;
const SPARE = 3;
const MAX_GROUPS = 60;
/** Fewer files than this are quicker to name than to describe. */
const MIN_GROUP = 4;

/** Patterns that stand for many files that exist, such as `Downloads/*.pdf`. */
function groupsOf({ workspace }: Scene): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const { path } of workspace.files)
    for (const pattern of ['*', ...(extensionOf(path) ? [`*.${extensionOf(path)}`] : [])]) {
      const key = joinPath(parentOf(path), pattern);
      (groups.get(key) ?? groups.set(key, []).get(key))?.push(path);
    }
  return new Map([...groups].filter(([, paths]) => paths.length >= MIN_GROUP).slice(0, MAX_GROUPS));
}

/** With room for them all, a model may go through every file that it knows of. */
export function mostPicked({ turn, workspace, files }: Scene): number {
  const hasListed = turn.calls.some((call) => workspace.roleOf(call) === 'list');
  const inSight = Math.max(files.length, workspace.namedIn(turn.current.question).length);
  return hasListed || inSight === 0 ? MAX_PICKED : Math.min(MAX_PICKED, inSight + SPARE);
}

export function warnOfMore({ turn }: Scene): void {
  turn.warnings.push(msg('engine.moreFilesLeft'));
}

export function selectionIn(scene: Scene): { schema: JsonSchema; pathsOf(written: string): string[] } {
  const { workspace, choices } = scene;
  const groups = groupsOf(scene);
  return {
    schema: { enum: [...(pathSchema(workspace, choices).enum ?? []), ...groups.keys()] },
    pathsOf: (written) => groups.get(written) ?? [workspace.resolve(written)?.path ?? written],
  };
}
