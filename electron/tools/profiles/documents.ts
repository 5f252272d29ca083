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
      label: ['Reading {path}', 'Read {path}'],
      reusable: true,
      cites: true,
    },
    search_documents: {
      role: 'search',
      brief: { description: 'Search inside all files.', parameters: ['query'] },
      paths: ['path'],
      label: ['Searching for “{query}”', 'Searched for “{query}”'],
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
      label: ['Going through the table {paths}', 'Went through the table {paths}'],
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
      label: ['Charting {paths}', 'Charted {paths}'],
      cites: true,
    },
    query_table: {
      paths: ['path'],
      existing: ['path'],
      label: ['Going through the table {path}', 'Went through the table {path}'],
      reusable: true,
      cites: true,
    },
  },
};
