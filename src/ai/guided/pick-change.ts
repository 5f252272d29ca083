import { words } from '../../shared/text';
import { slotsOf, type FileAction } from './actions';
import { pathOptions } from './file-slots';
import type { FileWork } from './file-work';
import { weightOf, type Weights } from './flow';

/** How much more an action counts when the request has one of its verbs. */
const NAMED_VERB = 6;
/** The share of the weight with which an action may take the place of a likelier one that doesn't fit the request. */
const STAND_IN_SHARE = { something: 0.15, renaming: 0.25 };
/** With this many words between the verb and the file, the verb is about something in the file. */
const PART_WORDS = 4;

const has = (action: FileAction, ...kinds: string[]): boolean => slotsOf(action, ...kinds).length > 0;

/** The change that a request asks for. It has no options when the request lacks what it needs. */
export function pickChange(
  work: FileWork,
  request: string,
  weights: Weights,
): { action: FileAction; options?: Record<string, string[]> } {
  const changes = work.actions.filter((action) => action.changes);
  const mentions = work.view.mentions(request).filter(({ entries }) => entries[0]?.kind !== 'folder');
  const unnamed = mentions.reduceRight((text, { start, end }) => text.slice(0, start) + text.slice(end), request);
  const verb =
    words(unnamed.replace(/"[^"]*"/g, '')).find((word) => changes.some(({ verbs }) => verbs.includes(word))) ?? '';
  const share = (action: FileAction): number =>
    weightOf(weights, action.verbs) /
    weightOf(
      weights,
      changes.flatMap(({ verbs }) => verbs),
    );
  const weight = (action: FileAction): number =>
    (share(action) + 0.01) * (action.verbs.includes(verb) ? NAMED_VERB : 1);
  const ranked = changes.toSorted((a, b) => weight(b) - weight(a));
  let [best] = ranked as [FileAction];

  const endsInNewName = mentions.length > 1 && mentions.at(-1)?.entries.length === 0;
  if (endsInNewName && !has(best, 'destination', 'new-file')) {
    best =
      ranked.find((action) => has(action, 'destination', 'new-file') && share(action) >= STAND_IN_SHARE.renaming) ??
      best;
  }
  const lead = words(request.slice(0, mentions[0]?.start ?? 0));
  if (has(best, 'destination') && best.verbs.includes(verb) && lead.length - 1 - lead.indexOf(verb) >= PART_WORDS) {
    const creating = has(best, 'loaded-file') && ranked.find((action) => has(action, 'new-file'));
    return creating ? { action: creating, options: pathOptions(work, creating, request) } : { action: best };
  }
  // Only something new may stand in: an existing file is changed in the way that was asked, or not at all.
  const standIns = ranked.filter(
    (action) => has(action, 'new-file', 'new-folder') && share(action) >= STAND_IN_SHARE.something,
  );
  for (const action of [best, ...standIns]) {
    // A request with a file name in it is about that file, and not about a folder made of its other words.
    const options =
      action !== best && has(action, 'new-folder') && mentions.length > 0
        ? undefined
        : pathOptions(work, action, request);
    if (options) return { action, options };
  }
  return { action: best };
}
