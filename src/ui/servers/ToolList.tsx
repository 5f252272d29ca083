import type { ReactNode } from 'react';
import { firstSentence } from '../../ai/tools/describe';
import { api } from '../api';
import { Disclosure, Select } from '../common/controls';
import { useApp } from '../state/app';
import { TryTool } from './TryTool';

const POLICIES = [
  ['allow', 'Allow'],
  ['ask', 'Ask'],
  ['off', 'Off'],
] as const;

export function ToolList({ server }: { server: string }): ReactNode {
  const tools = useApp((state) => state.tools).filter((tool) => tool.server === server);
  const [first] = tools;
  if (!first) return <div className="hint">This server offers no tools.</div>;
  const shared = tools.every(({ policy }) => policy === first.policy) ? first.policy : undefined;
  return (
    <div className="tool-list">
      <div className="tool-item">
        <span className="hint grow">Open a tool to try it by hand. This sets all of them:</span>
        <Select
          label={`Policy for all of ${server}`}
          value={shared}
          placeholder="Mixed"
          options={[...POLICIES, ['default', 'Reset'] as const]}
          onChange={(policy) => void api('servers.setPolicy', { id: server, policy })}
        />
      </div>
      {tools.map((tool) => (
        <div key={tool.name} className="tool-item">
          <Disclosure
            className="grow"
            summary={[
              <code key="name">{tool.name}</code>,
              <span key="about" className="hint ellipsis grow">
                {firstSentence(tool.description)}
              </span>,
            ]}
          >
            {tool.description !== firstSentence(tool.description) && <p className="hint">{tool.description}</p>}
            <TryTool tool={tool} />
          </Disclosure>
          <Select
            label={`Policy for ${tool.name}`}
            value={tool.policy}
            options={POLICIES}
            onChange={(policy) => void api('tools.setPolicy', { server, tool: tool.name, policy })}
          />
        </div>
      ))}
    </div>
  );
}
