import { joinMsgs, msg, type Msg } from '../../shared/i18n';
import { isObject, mapStrings, type JsonObject } from '../../shared/json';
import { validate } from '../../shared/schema';
import { clip } from '../../shared/text';
import type { Tool } from '../../shared/tools';
import { signature } from './describe';
import type { ToolNames } from './names';
import { repairArguments } from '../calls/repair';
import type { Attempt } from '../calls/reply-parser';

export type CheckedCall = { arguments: JsonObject; decision?: JsonObject } & (
  | { tool: Tool; fault?: undefined }
  /** The fault is written for the model, which may try again. */
  | { tool?: Tool; name: string; fault: Msg }
);

const MAX_LISTED = 30;

/** Resolves the name, repairs the arguments by the schema, and validates against the original schema. */
export function checkCall(attempt: Attempt, names: ToolNames): CheckedCall {
  if ('fault' in attempt) {
    const [tool] = attempt.raw.match(/[\w.-]+/g)?.flatMap((word) => names.matches(word)) ?? [];
    const [cause, start] = [attempt.fault, clip(attempt.raw, 120)];
    const fault = tool
      ? msg('tools.rewriteAs', { cause, start, signature: signature(names.of(tool), tool) })
      : msg('tools.rewrite', { cause, start });
    return { tool, name: tool?.name ?? 'unreadable_call', arguments: {}, fault };
  }
  const { name, server } = attempt.call;
  const [tool, ...others] = names.matches(name, server);
  if (!tool) {
    const listed =
      names.names.length <= MAX_LISTED
        ? msg('tools.toolsAre', { names: names.names.join(', ') })
        : msg('tools.useOneListedTools');
    return { name: clip(name, 80), arguments: {}, fault: msg('tools.noToolCalled', { name: clip(name, 80), listed }) };
  }
  const repaired = repairArguments(attempt.call, tool.inputSchema);
  const values = isObject(repaired) ? mapStrings(repaired, (text) => text.toWellFormed()) : {};
  if (others.length > 0) {
    return {
      name,
      arguments: values,
      fault: msg('tools.severalServersHave', {
        name,
        tool: [tool, ...others].map((match) => names.of(match)).join(', '),
      }),
    };
  }
  const faults = isObject(repaired) ? validate(tool.inputSchema, values) : [msg('tools.argumentsMustObject')];
  if (faults.length === 0) return { tool, arguments: values };
  return {
    tool,
    name: tool.name,
    arguments: values,
    fault: msg('tools.callItAs', { faults: joinMsgs(faults), signature: signature(names.of(tool), tool) }),
  };
}
