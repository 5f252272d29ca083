import type { ListedTool } from '../mcp/listing';

const text = (description: string): { type: string; description: string } => ({ type: 'string', description });
const selection = {
  pattern: text('Which files, such as *.pdf. Start it with **/ to include subfolders.'),
  folder: text('Where the pattern looks. The top folder if left out.'),
};
const common = { annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: false }, needsTask: false };

/** What Wrenchy adds to the bundled filesystem server, so that many files take one call, one approval and one undo. */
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
];
