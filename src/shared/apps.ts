/** MCP Apps: a tool's own interface, shown in a frame. */

export const APP_MIME_TYPE = 'text/html;profile=mcp-app';
/** Each server's interfaces have an origin of their own under this scheme. */
export const APP_SCHEME = 'wrenchy-app';

export interface AppPage {
  url: string;
  /** The addresses that it may load from or connect to. */
  reaches: string[];
  /** False if it draws its own edge. */
  hasBorder: boolean;
}
