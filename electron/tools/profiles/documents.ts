import type { Profile } from '../../../src/shared/profile';

/** The bundled documents server. */
export const documents: Profile = {
  servers: ['wrenchy-documents'],
  tools: {
    read_document: { paths: ['path'], label: ['Reading {path}', 'Read {path}'], reusable: true, cites: true },
    search_documents: { paths: ['path'], label: ['Searching for “{query}”', 'Searched for “{query}”'], cites: true },
    query_table: {
      paths: ['path'],
      label: ['Going through the table {path}', 'Went through the table {path}'],
      reusable: true,
      cites: true,
    },
  },
  documents: { read: 'read_document', search: 'search_documents', table: 'query_table' },
  actions: [],
  exampleFiles: [],
  examples: [],
};
