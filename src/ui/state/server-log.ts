import { useEffect, useState } from 'react';
import type { LogLine } from '../../shared/servers';
import { api } from '../api';

const MAX_LINES = 2000;

/** The log of one server, or of all, kept current while the component is on screen. */
export function useServerLog(id?: string): LogLine[] {
  const [lines, setLines] = useState<LogLine[]>([]);
  useEffect(() => {
    const add = (added: LogLine[]): void =>
      setLines((old) => {
        const mine = [...old, ...added].filter((line) => id === undefined || line.server === id);
        return [...new Map(mine.map((line) => [line.id, line])).values()].sort((a, b) => a.id - b.id).slice(-MAX_LINES);
      });
    void api('servers.log', { id }).then(add);
    return window.electron.on('log', add);
  }, [id]);
  return lines;
}
