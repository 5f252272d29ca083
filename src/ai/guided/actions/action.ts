import { msg, type Msg } from '../../../shared/i18n';
import type { JsonObject } from '../../../shared/json';
import type { JsonSchema } from '../../../shared/schema';
import type { FolderEntry, Tool } from '../../../shared/tools';
import type { Turn } from '../../turn';
import type { Workspace } from '../../workspace/workspace';
import { objectOf } from '../../requests/structured';
import type { Dialogue } from '../../requests/dialogue';
import type { Plan } from '../plan';

export interface Call {
  tool: Tool;
  values: JsonObject;
}

/** Why there is nothing to run, in words for the user. */
export type Problem = {
  problem: Msg;
  /** The model itself found nothing to do. */
  isIdle?: boolean;
};
export type Outcome = Call[] | Problem;

export const UNFILLED: Problem = {
  problem: msg('engine.notUnderstood'),
};

export function severalFit(what: 'files' | 'lines', rivals: string[]): Problem {
  return {
    problem:
      what === 'lines'
        ? msg('engine.severalLinesFit', { lines: rivals.join('; ') })
        : msg('engine.severalFilesFit', { paths: rivals.join(', ') }),
  };
}

export interface Scene {
  turn: Turn;
  workspace: Workspace;
  dialogue: Dialogue;
  plan?: Plan;
  /** What the plan wants from this action, in its words. */
  wishes: string[];
  /** How many times the plan names it. */
  steps: number;
  /** The files that were opened for the plan, the likeliest first. */
  files: string[];
  /** Those that it names itself. */
  planned: string[];
  /** The paths that the model may choose from. */
  choices: string[];
  /** The action's calls failed, or gave nothing. */
  isRetry: boolean;
}

/** This action's own words, where the plan has others too. Their files would weigh as much as its own. */
export function partOf({ plan, wishes }: Scene): string | undefined {
  const wish = wishes.join(' ');
  const deletesToo = !!plan?.do.includes('delete file') && new Set(plan.do).size > 1;
  return deletesToo && wish !== plan?.about ? wish : undefined;
}

/** The files and folders that this action's words spell out. */
export function speltIn(scene: Scene): FolderEntry[] {
  return scene.workspace.namedIn(partOf(scene) ?? scene.turn.current.question);
}

/** Something that a plan can do with the user's folders. */
export interface Action {
  name: string;
  about: string;
  changes?: boolean;
  /** If the plan names no file, a search has to find one. */
  needsFiles?: boolean;
  /** No file is opened for it. */
  readsItself?: boolean;
  /** The model plans again once it has seen the result. */
  exploratory?: boolean;
  /** The action exists only while this tool does. */
  tool(workspace: Workspace): Tool | undefined;
  /** Asks the model for the details, under schemas that are narrowed to what exists. */
  prepare(scene: Scene, tool: Tool): Promise<Outcome>;
}

/** A key for each wish, so that the model has to write it just before its value, and can't skip one. */
export function perWish(wishes: string[], schemaFor: (wish: string) => JsonSchema): JsonSchema {
  return objectOf(
    Object.fromEntries(
      wishes.map((wish, at) => [`${at + 1}. ${wish.replace(/["\\\s]+/g, ' ').trim()}`, schemaFor(wish)]),
    ),
  );
}

export const joinPath = (folder: string, name: string): string =>
  [folder, name].filter((part) => part !== '' && part !== '.').join('/');
