import { Tag } from 'primereact/tag';
import type { ReactNode } from 'react';
import { afterLastCall, textIn, type Message } from '../../shared/chat';
import { productsOf } from '../../shared/citations';
import { language, t } from '../../shared/i18n';
import { markdownOfProduct, plainProduct } from '../../shared/products';
import { NEW_ROUTINE } from '../../shared/routines';
import { CopyButton, IconButton, LinkButton } from '../common/buttons';
import { Icon } from '../common/Icon';
import { MenuButton, type MenuItem } from '../common/MenuButton';
import { SaveMenu } from '../results/SaveMenu';
import { shortName, useIsRemote, useModels } from '../state/models';
import { currentProject } from '../state/projects';
import { openAssistant, useApp } from '../state/app';
import { questionOf, regenerate } from '../state/turns';
import { Branches } from './Branches';
import { useIsBusy } from '../state/chats';

function Origin({ message: { model, speed, shortcut } }: { message: Message }): ReactNode {
  const remote = useIsRemote(model);
  if (shortcut) {
    return (
      <Tag className="accent ellipsis">
        <Icon name="bolt" /> {t('chat.shortcut', { name: shortcut })}
      </Tag>
    );
  }
  const rate = speed?.ms ? (1000 * speed.tokens) / speed.ms : 0;
  const facts = [
    model && shortName(model.name),
    remote && t('common.notComputer'),
    rate > 0 &&
      t('chat.tokensPerSecond', {
        rate: rate.toLocaleString(language(), { maximumFractionDigits: rate < 100 ? 1 : 0 }),
      }),
  ];
  return <span className="origin ellipsis">{facts.filter(Boolean).join(' · ')}</span>;
}

async function makeRoutine({ id, model }: Message): Promise<void> {
  const { folders, web } = useApp.getState().settings;
  const projectId = currentProject()?.id;
  const request = textIn((await questionOf(id))?.parts ?? []);
  openAssistant('routines', {
    routine: {
      ...NEW_ROUTINE,
      request,
      projectId,
      folders: projectId ? [] : folders,
      model: model ?? null,
      usesWeb: web,
    },
  });
}

export function ReplyFooter({ message }: { message: Message }): ReactNode {
  const busy = useIsBusy();
  const models = useModels();
  const text = textIn(message.parts);
  const products = productsOf(message).map(({ product }) => product);
  const hasTable = products.some(({ markdown }) => !markdown) || /^[ |:]*-{3,}[ :]*\|/m.test(text);
  const markdownFor = (format: string): string =>
    [
      textIn(afterLastCall(message.parts)) || text,
      ...products.map((one) =>
        format === 'md' ? plainProduct(one) : markdownOfProduct(one, { withTotals: format !== 'csv' }),
      ),
    ].join('\n\n');
  const others = (): MenuItem[] =>
    models.map((model) => ({
      icon: model.remote ? 'cloud' : 'desktop',
      label: shortName(model.name),
      hint: model.remote ? t('common.notComputer') : model.parameterSize,
      run: () => regenerate(message, { model, skipShortcuts: true }),
    }));
  return (
    <div className="message-footer">
      <Branches message={message} />
      {text && <CopyButton text={text} label={t('chat.copyReply')} />}
      {text && (
        <SaveMenu label={t('chat.saveReply')} formats={hasTable ? ['xlsx', 'csv'] : []} markdownFor={markdownFor} />
      )}
      <IconButton
        icon="refresh"
        label={t('chat.regenerate')}
        disabled={busy}
        onClick={() => void regenerate(message)}
      />
      {!busy && !message.shortcut && models.length > 1 && (
        <MenuButton icon="arrow-right-arrow-left" label={t('chat.tryAnotherModel')} items={others} />
      )}
      <IconButton icon="clock" label={t('chat.saveRoutine')} onClick={() => void makeRoutine(message)} />
      <Origin message={message} />
      {message.shortcut && (
        <LinkButton
          label={t('chat.askModelInstead')}
          disabled={busy}
          onClick={() => void regenerate(message, { skipShortcuts: true })}
        />
      )}
    </div>
  );
}
