/** The listing that a chat's prompt starts with. It stays as it is, and later changes are told beside each message. */
import type { Aside } from '../../shared/chat';
import type { Turn } from '../turn';
import { listingOf } from './listing';
import { openingsOf } from './quiet-calls';

/** With more than this many paths new or gone, a new listing is shorter than the news. */
const MAX_NEWS = 20;

export interface Overview {
  listing: string;
  /** Every file is named. */
  whole: boolean;
  /** What is new or gone since the listing was made. */
  news: string;
  /** A listing that the chat doesn't have yet. */
  fresh?: Aside;
}

export async function overviewOf(turn: Turn, tokens: number): Promise<Overview | undefined> {
  const { workspace } = turn;
  if (!workspace) return undefined;
  const key = JSON.stringify([workspace.server.folders, tokens]);
  const paths = workspace.files.map(({ path }) => path);
  const kept = turn.input.history.flatMap(({ asides = [] }) => asides).findLast(({ listed }) => listed);
  if (kept?.listed?.key === key) {
    const [before, now] = [new Set(kept.listed.paths ?? paths), new Set(paths)];
    const [added, gone] = [paths.filter((path) => !before.has(path)), [...before].filter((path) => !now.has(path))];
    const news = [
      added.length > 0 && `New since the listing: ${added.join(', ')}`,
      gone.length > 0 && `Gone since the listing: ${gone.join(', ')}`,
    ];
    if (added.length + gone.length <= MAX_NEWS)
      return { listing: kept.text, whole: !!kept.listed.paths, news: news.filter(Boolean).join('\n') };
  }
  const { text, whole } = await listingOf(workspace, tokens, (some) => openingsOf(turn, some));
  return { listing: text, whole, news: '', fresh: { role: 'system', text, listed: { key, ...(whole && { paths }) } } };
}
