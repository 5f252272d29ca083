/** The engine's tools for work that is too large for one request. Code splits it, and the model does each piece. */
import { isDocument, isTable } from '../../shared/file-types';
import type { JsonSchema } from '../../shared/schema';
import type { Tool } from '../../shared/tools';
import { Turn } from '../turn';
import { OWN_TOOL } from './built-in';

export const MAX_FIELDS = 12;
/** Fewer files than this are simply read. */
export const MANY_FILES = 3;
/** A shorter text is answered from at once. */
export const LONG_CHARS = 8000;
export const TASKS = ['summarise', 'list', 'translate'] as const;

const text = (description?: string): JsonSchema => ({ type: 'string', ...(description && { description }) });
const texts = (description: string, maxItems?: number): JsonSchema => ({
  type: 'array',
  items: text(),
  minItems: 1,
  description,
  ...(maxItems && { maxItems }),
});

export const FOR_EACH_FILE: Tool = {
  ...OWN_TOOL,
  name: 'for_each_file',
  description: 'Take the same fields from many files into a table, with totals.',
  inputSchema: {
    type: 'object',
    properties: {
      files: texts('Paths, folders or globs'),
      fields: texts('Titles of the columns', MAX_FIELDS),
      only: text('Skip files of another kind than this'),
      categories: texts('Adds the field Category, one of these'),
      save_as: text(),
      move_to: text('New path of each, like Bills/{Firm} {Date}'),
    },
    required: ['files'],
  },
};

export const READ_WHOLE: Tool = {
  ...OWN_TOOL,
  name: 'read_whole',
  description: 'Go through all of a long document.',
  inputSchema: {
    type: 'object',
    properties: {
      path: text(),
      task: { type: 'string', enum: [...TASKS] },
      what: text('The kind of thing to list, such as "deadlines", or the language to write in'),
      save_as: text(),
    },
    required: ['path', 'task'],
  },
};

export const JOB_TOOLS = [FOR_EACH_FILE, READ_WHOLE];

/** Those that the files give a use for. */
export function jobToolsFor(workspace: Turn['workspace']): Tool[] {
  const texts = workspace?.tool('read') ? workspace.files.filter(({ path }) => !isTable(path)) : [];
  return [
    ...(texts.length >= MANY_FILES ? [FOR_EACH_FILE] : []),
    ...(texts.some(({ path, size }) => isDocument(path) || size > LONG_CHARS) ? [READ_WHOLE] : []),
  ];
}
