import type { Profile } from '../../../src/shared/profile';

/** The bundled documents server. */
export const documents: Profile = {
  servers: ['wrenchy-documents'],
  tools: {
    read_document: {
      role: 'read',
      brief: { description: 'Read any file. Give a query for a long one.', parameters: ['path', 'query', 'page'] },
      paths: ['path'],
      existing: ['path'],
      label: ['labels.readingPath', 'labels.readPath'],
      reusable: true,
      cites: true,
    },
    search_documents: {
      role: 'search',
      brief: { description: 'Search inside all files.', parameters: ['query'] },
      paths: ['path'],
      label: ['labels.searchingFor', 'labels.searchedFor'],
      cites: true,
    },
    query_tables: {
      role: 'query',
      brief: {
        description: 'Run SQLite on CSV or Excel files. A table has its file’s name. Without sql, shows columns.',
        parameters: ['paths', 'sql'],
      },
      paths: ['paths'],
      existing: ['paths'],
      label: ['labels.goingThroughTablePaths', 'labels.wentThroughTablePaths'],
      reusable: true,
      cites: true,
    },
    chart_table: {
      role: 'chart',
      brief: {
        description: 'Show a chart of a query: labels first, then numbers.',
        parameters: ['paths', 'sql', 'type', 'title'],
      },
      paths: ['paths'],
      existing: ['paths'],
      label: ['labels.charting', 'labels.charted'],
      cites: true,
    },
    query_table: {
      paths: ['path'],
      existing: ['path'],
      label: ['labels.goingThroughTable', 'labels.wentThroughTable'],
      reusable: true,
      cites: true,
    },
  },
};
