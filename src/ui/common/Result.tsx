import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { canonical, isObject, type JsonObject } from '../../shared/json';
import { formatBytes } from '../../shared/text';
import type { ContentBlock } from '../../shared/tools';
import { api } from '../api';
import { ProblemBanner } from './Banner';
import { CopyButton } from './buttons';
import { Icon } from './Icon';
import { useLoaded } from '../state/use-loaded';

const SHOWN_CHARS = 50_000;

export function Plain({ text }: { text: string }): ReactNode {
  return (
    <div className="plain">
      <pre tabIndex={0}>{text.slice(0, SHOWN_CHARS) || t('common.empty')}</pre>
      <CopyButton text={text} />
      {text.length > SHOWN_CHARS && (
        <div className="hint">{t('common.showingStartCharacters', { length: text.length })}</div>
      )}
    </div>
  );
}

/** Values by name. Text is shown as it is, with its line breaks, and not as JSON. */
export function Values({ values }: { values: JsonObject }): ReactNode {
  if (Object.keys(values).length === 0) return <div className="hint">{t('common.none')}</div>;
  return (
    <dl className="values" tabIndex={0}>
      {Object.entries(values).map(([key, value]) => (
        <div key={key}>
          <dt>{key}</dt>
          <dd>{(typeof value === 'string' ? value : JSON.stringify(value, null, 2)).slice(0, SHOWN_CHARS * 20)}</dd>
        </div>
      ))}
    </dl>
  );
}

function Media({ mimeType = '', data }: { mimeType?: string; data: string }): ReactNode {
  const source = `data:${mimeType};base64,${data}`;
  if (/^image\/[\w.+-]+$/.test(mimeType))
    return <img className="result-image" src={source} alt={t('common.fromTool')} />;
  if (/^audio\/[\w.+-]+$/.test(mimeType)) return <audio controls src={source} />;
  return (
    <div className="hint">{`${mimeType || t('common.binaryData')}, ${formatBytes(Math.floor(data.length * 0.75))}`}</div>
  );
}

function Block({ block }: { block: ContentBlock }): ReactNode {
  if (block.type === 'text') return <Plain text={block.text} />;
  if (block.type === 'resource_link') {
    return (
      <div className="hint">
        <Icon name="link" /> {block.name} <code>{block.uri}</code> {block.description}
      </div>
    );
  }
  if (block.type !== 'resource') return <Media {...block} />;
  const { uri, text, blob = '', mimeType } = block.resource;
  return (
    <>
      <div className="hint">
        <Icon name="file" /> <code>{uri}</code>
      </div>
      {text === undefined ? <Media mimeType={mimeType} data={blob} /> : <Plain text={text} />}
    </>
  );
}

function spells(text: string, value: unknown): boolean {
  try {
    return canonical(JSON.parse(text)) === canonical(value);
  } catch {
    return false;
  }
}

/** A stored call's whole result. Servers often give the same thing as text and as structure; it is shown once. */
export function Result({ callId }: { callId: string }): ReactNode {
  const { value, problem } = useLoaded(() => api('tools.result', { id: callId }), callId);
  if (problem) return <ProblemBanner problem={problem} />;
  if (!value) return <div className="hint">{t('common.loading')}</div>;
  const { content, structuredContent: data } = value;
  const structure = data === undefined || isObject(data) ? data : { result: data };
  const repeatsContent =
    structure &&
    Object.values(structure).every(
      (item) =>
        canonical(item) === canonical(content) || content.some((block) => block.type === 'text' && block.text === item),
    );
  const blocks = content.filter(
    (block) => !structure || repeatsContent || block.type !== 'text' || !spells(block.text, data),
  );
  return (
    <div className="stack tight">
      {blocks.map((block, index) => (
        <Block key={index} block={block} />
      ))}
      {structure && !repeatsContent && <Values values={structure} />}
      {!structure && blocks.length === 0 && <div className="hint">{t('common.toolReturnedNothing')}</div>}
    </div>
  );
}
