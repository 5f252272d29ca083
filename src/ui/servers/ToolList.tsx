import type { ReactNode } from 'react';
import { summaryOf } from '../../ai/tools/describe';
import { t } from '../../shared/i18n';
import { api } from '../api';
import { Disclosure, Select } from '../common/controls';
import { useApp } from '../state/app';
import { TryTool } from './TryTool';
import { currentScope } from '../state/projects';

export function ToolList({ server }: { server: string }): ReactNode {
  const tools = useApp((state) => state.tools).filter((tool) => tool.server === server);
  const policies = [
    ['allow', t('Allow')],
    ['ask', t('Ask')],
    ['off', t('Off')],
  ] as const;
  const [first] = tools;
  if (!first) return <div className="hint">{t('This server offers no tools.')}</div>;
  const shared = tools.every(({ policy }) => policy === first.policy) ? first.policy : undefined;
  return (
    <div className="tool-list">
      <div className="tool-item">
        <span className="hint grow">{t('Open a tool to try it by hand. This sets all of them:')}</span>
        <Select
          label={t('Policy for all of {{name}}', { name: server })}
          value={shared}
          placeholder={t('Mixed')}
          options={[...policies, ['default', t('Reset')] as const]}
          onChange={(policy) => void api('servers.setPolicy', { ...currentScope(), id: server, policy })}
        />
      </div>
      {tools.map((tool) => (
        <div key={tool.name} className="tool-item">
          <Disclosure
            className="grow"
            summary={[
              <code key="name">{tool.name}</code>,
              <span key="about" className="hint ellipsis grow">
                {summaryOf(tool, tools)}
              </span>,
            ]}
          >
            {tool.description !== summaryOf(tool, tools) && <p className="hint">{tool.description}</p>}
            <TryTool tool={tool} />
          </Disclosure>
          <Select
            label={t('Policy for {{name}}', { name: tool.name })}
            value={tool.policy}
            options={policies}
            onChange={(policy) => void api('tools.setPolicy', { ...currentScope(), server, tool: tool.name, policy })}
          />
        </div>
      ))}
    </div>
  );
}
