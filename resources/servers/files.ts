// The official filesystem server, bundled so that it needs no Node or npx. Its arguments are the folders.
import '@modelcontextprotocol/server-filesystem/dist/index.js';
