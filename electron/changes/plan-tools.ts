import type { JsonSchema } from '../../src/shared/schema';
import type { ListedTool } from '../mcp/listing';

const text = (description: string): { type: string; description: string } => ({ type: 'string', description });
const selection = {
  pattern: text('Which files, such as *.pdf. Start it with **/ to include subfolders.'),
  folder: text('Where the pattern looks. The top folder if left out.'),
};
const path = { type: 'string' };
const value = { type: ['string', 'number'] };
const listOf = (properties: Record<string, JsonSchema>, required: string[]): JsonSchema => ({
  type: 'array',
  items: { type: 'object', properties, required, additionalProperties: false },
});
const common = { annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: false }, needsTask: false };

/** What Wrenchy adds to the bundled filesystem server, so that many files take one call, one approval and one undo, and documents can be written. */
export const PLAN_TOOLS: ListedTool[] = [
  {
    ...common,
    name: 'move_files',
    description:
      'Move, rename or sort many files in one call. Give a pattern and "to", or group_by to sort them into subfolders, or a list of moves. Missing folders are made, and nothing is overwritten.',
    inputSchema: {
      type: 'object',
      properties: {
        ...selection,
        to: text('The folder to move them into.'),
        group_by: { type: 'string', enum: ['type', 'extension', 'year', 'month'] },
        moves: {
          type: 'array',
          items: {
            type: 'object',
            properties: { source: { type: 'string' }, destination: { type: 'string' } },
            required: ['source', 'destination'],
          },
        },
      },
      additionalProperties: false,
    },
  },
  {
    ...common,
    name: 'delete_files',
    description: 'Delete files or folders, by their paths or by a pattern. The user can bring them back.',
    inputSchema: {
      type: 'object',
      properties: { paths: { type: 'array', items: { type: 'string' } }, ...selection },
      additionalProperties: false,
    },
  },
  {
    ...common,
    name: 'write_document',
    description:
      'Write Markdown as a DOCX, XLSX, PDF, CSV, HTML or Markdown file, by the ending of its name. A sheet needs a table.',
    inputSchema: {
      type: 'object',
      properties: { path, markdown: { type: 'string' } },
      required: ['path', 'markdown'],
      additionalProperties: false,
    },
  },
  {
    ...common,
    name: 'edit_document',
    description:
      'Change cells or add rows in an XLSX file, or replace text or fill in fields in a DOCX file. The rest stays as it was.',
    inputSchema: {
      type: 'object',
      properties: {
        path,
        sheet: { type: 'string' },
        cells: listOf(
          {
            cell: text('An address such as B3, in place of row and column.'),
            row: text('A text that only this row has.'),
            column: text('Its title.'),
            value,
          },
          ['value'],
        ),
        add_rows: {
          type: 'array',
          description: 'Each maps column titles to values.',
          items: { type: 'object', additionalProperties: value },
        },
        replace: listOf({ old: { type: 'string' }, new: { type: 'string' }, all: { type: 'boolean' } }, ['old', 'new']),
        fields: {
          type: 'object',
          description: 'Maps the names of fields to values.',
          additionalProperties: { type: ['string', 'number', 'boolean'] },
        },
      },
      required: ['path'],
      additionalProperties: false,
    },
  },
];
