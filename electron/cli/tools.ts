import { signature, summaryOf } from '../../src/ai/tools/describe';
import { startServers, type CommonOptions, type Session } from './session';
import { note, print } from './terminal';

/** Lists what works, and fails only if a server was expected and nothing does. */
export async function tools(session: Session, options: CommonOptions): Promise<number> {
  const failures = await startServers(session);
  failures.forEach(note);
  const all = session.services.catalog.tools();
  if (options.json)
    print(
      `${JSON.stringify(
        all.map(({ server, name, description, inputSchema }) => ({ server, name, description, inputSchema })),
        null,
        2,
      )}\n`,
    );
  else if (all.length === 0) note('There are no tools. Add --folder DIR, --example shop, or a server in mcp.json.');
  else for (const tool of all) print(`${tool.server}: ${signature(tool.name, tool)}\n    ${summaryOf(tool, all)}\n`);
  return failures.length > 0 && all.length === 0 ? 1 : 0;
}
