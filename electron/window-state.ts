import { readFileSync } from 'node:fs';
import { isObject } from '../src/shared/json';
import type { Settings } from '../src/shared/settings';
import { writeAtomically } from './system/files';

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/**
 * What the first window needs before the database is open. electron-window-state is no longer kept up, and holds no
 * theme.
 */
export interface WindowState {
  bounds?: Rectangle;
  maximized?: boolean;
  theme?: Settings['theme'];
}

const VISIBLE_PIXELS = 100;

export function readState(path: string): WindowState {
  try {
    const { bounds, maximized, theme } = JSON.parse(readFileSync(path, 'utf8')) as WindowState;
    const isWhole = isObject(bounds) && [bounds.x, bounds.y, bounds.width, bounds.height].every(Number.isInteger);
    return {
      bounds: isWhole ? bounds : undefined,
      maximized,
      theme: theme === 'light' || theme === 'dark' ? theme : 'system',
    };
  } catch {
    return {};
  }
}

export function writeState(path: string, state: WindowState): void {
  try {
    writeAtomically(path, JSON.stringify(state));
  } catch {
    // A full disk must not get in the way of moving or closing a window.
  }
}

/** The place is dropped when its title bar would be on no screen, as after a monitor was unplugged. */
export function placeOn(screens: Rectangle[], { x, y, width, height }: Rectangle): Partial<Rectangle> {
  const screen = screens.find(
    (area) =>
      x + width - VISIBLE_PIXELS >= area.x &&
      x + VISIBLE_PIXELS <= area.x + area.width &&
      y >= area.y - 10 &&
      y + VISIBLE_PIXELS <= area.y + area.height,
  );
  const room = screen ?? screens[0] ?? { width, height };
  return { ...(screen && { x, y }), width: Math.min(width, room.width), height: Math.min(height, room.height) };
}
