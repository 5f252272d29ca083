/** What `/mcp` offers. Its callers are models, so a tool that is meant for an interface is left out. */
import { textResult } from '../../../src/shared/own-results';
import type { Offered } from '../../mcp/endpoint';
import type { Services } from '../../services';
import { callAsking } from '../../tools/approvals';
import { needsYes, toolsOf } from './views';

export function offeredTools(services: Services, yes = false): Offered[] {
  const { usable, names } = toolsOf(services);
  return usable
    .filter(({ isForApps }) => !isForApps)
    .map((tool) => ({
      name: names.of(tool),
      description: tool.description,
      inputSchema: tool.inputSchema,
      annotations: { readOnlyHint: tool.readOnly },
      async call(values, options) {
        const request = { server: tool.server, tool: tool.name, arguments: values };
        const outcome = await callAsking(services.runner, request, options, async () => yes);
        if (outcome.status === 'finished') return services.calls.result(outcome.callId);
        return textResult(outcome.status === 'refused' ? outcome.message : needsYes(tool.name), true);
      },
    }));
}
