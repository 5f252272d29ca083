import type { Profile } from '../../../src/shared/profile';
import { WEB_SERVER } from '../../../src/shared/web';

/** The bundled web server. */
export const web: Profile = {
  servers: [WEB_SERVER],
  tools: {
    fetch_page: { label: ['labels.reading', 'labels.read'], fetches: true, cites: true },
    search_web: { label: ['labels.searchingWeb', 'labels.searchedWeb'], cites: true },
  },
};
