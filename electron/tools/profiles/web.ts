import type { Profile } from '../../../src/shared/profile';
import { WEB_SERVER } from '../../../src/shared/web';

/** The bundled web server. */
export const web: Profile = {
  servers: [WEB_SERVER],
  tools: {
    fetch_page: { label: ['Reading {url}', 'Read {url}'], fetches: true, cites: true },
    search_web: { label: ['Searching the web for “{query}”', 'Searched the web for “{query}”'], cites: true },
  },
};
