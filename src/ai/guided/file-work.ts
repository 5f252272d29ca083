import { isToolPart, type ToolPart } from '../../shared/chat';
import { isDocument } from '../../shared/file-types';
import { mapStrings } from '../../shared/json';
import { baseName } from '../../shared/text';
import type { CheckedCall } from '../calls/check';
import type { Turn } from '../turn';
import { fill, type DocumentTools, type FileAction } from './actions';
import type { Dialogue } from './dialogue';
import { callOf, run, type Flow } from './flow';
import { parentOf, type FolderView } from './folder-view';

export type Slots = Record<string, string>;

export const queryOf = (question: string): string => question.slice(0, 500).trim();

/** What the flows for questions and for changes share. */
export class FileWork {
  constructor(
    readonly turn: Turn,
    readonly dialogue: Dialogue,
    readonly actions: FileAction[],
    readonly documents: DocumentTools,
    public view: FolderView,
  ) {}

  get loader(): FileAction {
    return this.actions.find((action) => action.loads) as FileAction;
  }

  /** The files that the last exchange with any was about, most recent first. */
  get recent(): string[] {
    const used = this.turn.exchanges.slice(-4, -1).map(({ parts }) =>
      parts
        .filter(isToolPart)
        .flatMap((call) => Object.values(call.decision ?? call.arguments))
        .flatMap((value) => (typeof value === 'string' ? (this.view.at(this.view.shorten(value)) ?? []) : [])),
    );
    const files = used.map((entries) => entries.filter(({ kind }) => kind === 'file').map(({ path }) => path));
    return [...new Set(files.findLast((paths) => paths.length > 0)?.reverse())];
  }

  /** The reads of this turn that worked, by file. */
  get loaded(): Map<string, ToolPart> {
    const reads = this.turn.calls.filter(({ decision, status }) => decision?.loaded && status.state === 'done');
    return new Map(reads.map((call) => [String(call.decision?.file), call]));
  }

  valuesOf(action: FileAction, slots: Slots): Slots {
    const first = slots[Object.keys(action.slots)[0] ?? ''] ?? '';
    return { name: baseName(first), parent: parentOf(first), ...slots };
  }

  callFor(action: FileAction, slots: Slots): CheckedCall {
    if (!action.tool) throw new Error(`The action ${action.verbs[0]} has no tool.`);
    const values = mapStrings(action.arguments, (template) => fill(template, this.valuesOf(action, slots)));
    const decision = { ...this.decisionFor(action, slots), ...(action.loads && { loaded: true }) };
    const [path = ''] = Object.values(slots);
    if (action.loads && this.documents.read && isDocument(path))
      return callOf(
        this.turn,
        this.documents.read,
        { path, query: queryOf(this.turn.current.question.replace(path, '')) },
        decision,
      );
    return callOf(this.turn, action.tool, values, decision);
  }

  decisionFor(action: FileAction, slots: Slots): Slots {
    const paths = Object.entries(action.slots).filter(
      ([slot, kind]) => /file|folder|entry|destination/.test(kind) && slots[slot],
    );
    return { do: action.verbs[0], ...Object.fromEntries(paths.map(([slot]) => [slot, slots[slot] ?? ''])) };
  }

  /** Reads the files that have not been read yet, side by side. */
  load(files: string[]): Flow<(ToolPart | undefined)[]> {
    const [slot = ''] = Object.keys(this.loader.slots);
    const unread = [...new Set(files)].filter((file) => !this.loaded.has(file));
    return run(
      this.turn,
      unread.map((file) => this.callFor(this.loader, { [slot]: file })),
    );
  }

  /** Fills slots from their options. The model is asked only where there is a choice. */
  async choose(action: FileAction, options: Record<string, string[]>, request?: string): Promise<Slots | undefined> {
    const entries = Object.entries(options);
    if (entries.every(([, values]) => values.length === 1))
      return Object.fromEntries(entries.map(([slot, [only = '']]) => [slot, only]));
    const properties = Object.fromEntries(entries.map(([slot, values]) => [slot, { enum: values }]));
    const { do: verb, ...slots } = await this.dialogue.askTexts(
      { request },
      { do: { enum: [action.verbs[0]] }, ...properties },
    );
    return entries.every(([slot]) => slots[slot] !== undefined) ? slots : undefined;
  }
}
