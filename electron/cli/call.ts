import { checkCall } from '../../src/ai/tools/check-call';
import { ToolNames } from '../../src/ai/tools/names';
import { badInput, msgOf, WrenchyError } from '../../src/shared/errors';
import { joinMsgs, msg } from '../../src/shared/i18n';
import { textOf } from '../../src/shared/tools';
import { callAsking } from '../tools/approvals';
import { describeCall, privateLines } from './preview';
import { startServers, type CommonOptions, type Session } from './session';
import { confirm, note, print } from './terminal';

export async function call(session: Session, name: string, json: string, options: CommonOptions): Promise<number> {
  const { catalog, hub, runner, calls } = session.services;
  let values: unknown;
  try {
    values = JSON.parse(json);
  } catch (error) {
    throw badInput(msg('cli.argumentsNotValidJson', { cause: msgOf(error) }));
  }
  (await startServers(session)).forEach(note);
  if (catalog.tools().length === 0) throw new WrenchyError('unknown-tool', msg('cli.noServerForTool', { name }));
  // A script that calls a tool of the user's own by its bare name goes on working when Wrenchy gains one of that name.
  const own = catalog.tools().filter((tool) => tool.name === name && !hub.get(tool.server).bundled);
  const server = own.length === 1 ? own[0]?.server : undefined;
  const checked = checkCall(
    { dialect: 'command', call: { name, server, arguments: values } },
    new ToolNames(catalog.tools()),
  );
  if (checked.fault !== undefined) throw new WrenchyError('bad-input', checked.fault);

  const request = { server: checked.tool.server, tool: checked.tool.name, arguments: checked.arguments };
  const running = {
    signal: session.signal,
    onProgress: ({ progress, total, message }: { progress: number; total?: number; message?: string }): void =>
      note(message ?? `${progress}${total ? `/${total}` : ''}`),
  };
  const outcome = await callAsking(runner, request, running, (full, preview) =>
    confirm(`${describeCall(request.tool, full, preview)}\nGo ahead?`, options.yes),
  );
  if (outcome.status === 'needs-approval')
    throw badInput(
      joinMsgs([...privateLines(outcome.preview), msg('cli.needsApprovalDenied', { tool: request.tool })], '\n'),
    );
  if (outcome.status === 'refused') throw new WrenchyError('bad-input', outcome.message);

  const result = await calls.result(outcome.callId);
  if (options.json) print(`${JSON.stringify(result)}\n`);
  const text = textOf(result, { verbatim: true });
  if (result.isError) note(text);
  else if (!options.json) print(text.replace(/\n?$/, '\n'));
  return result.isError ? 1 : 0;
}
