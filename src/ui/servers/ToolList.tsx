import type { ReactNode } from 'react';
import { summaryOf } from '../../ai/tools/describe';
import { t } from '../../shared/i18n';
import { api } from '../api';
import { Disclosure } from '../common/Disclosure';
import { Select } from '../common/Select';
import { useApp } from '../state/app';
import { TryTool } from './TryTool';
import { currentScope } from '../state/projects';

export function ToolList({ server }: { server: string }): ReactNode {
  const tools = useApp((state) => state.tools).filter((tool) => tool.server === server);
  const policies = [
    ['allow', t('servers.allow')],
    ['ask', t('servers.ask')],
    ['off', t('common.off')],
  ] as const;
  const [first] = tools;
  if (!first) return <div className="hint">{t('servers.serverOffersNoTools')}</div>;
  const shared = tools.every(({ policy }) => policy === first.policy) ? first.policy : undefined;
  return (
    <div className="tool-list">
      <div className="tool-item">
        <span className="hint grow">{t('servers.openToolTryHand')}</span>
        <Select
          label={t('servers.policyAll', { name: server })}
          value={shared}
          placeholder={t('servers.mixed')}
          options={[...policies, ['default', t('common.reset')] as const]}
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
            label={t('servers.policyFor', { name: tool.name })}
            value={tool.policy}
            options={policies}
            onChange={(policy) => void api('tools.setPolicy', { ...currentScope(), server, tool: tool.name, policy })}
          />
        </div>
      ))}
    </div>
  );
}
