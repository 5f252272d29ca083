import type { ReactNode } from 'react';
import type { WRITTEN_FORMATS } from '../../shared/file-types';
import { t } from '../../shared/i18n';
import { baseName, clip } from '../../shared/text';
import { api } from '../api';
import { MenuButton, type MenuItem } from '../common/Popover';
import { useChats } from '../state/chats';
import { inform } from '../state/notices';

type Format = (typeof WRITTEN_FORMATS)[number];

const TEXT_FORMATS: Format[] = ['docx', 'pdf', 'html', 'md'];
const MAX_TITLE_CHARS = 60;

const looks = (): Partial<Record<Format, [icon: string, label: string]>> => ({
  docx: ['file-word', t('Word document')],
  pdf: ['file-pdf', t('PDF document')],
  html: ['globe', t('Web page')],
  md: ['file', t('Markdown text')],
  xlsx: ['file-excel', t('Excel workbook')],
  csv: ['table', t('CSV table')],
  png: ['image', t('PNG picture')],
  svg: ['image', t('SVG drawing')],
});

interface Props {
  label: string;
  /** These come before the formats that any text has. */
  formats: Format[];
  markdownFor(format: Format): string;
}

export function SaveMenu({ label, formats, markdownFor }: Props): ReactNode {
  const save = async (format: Format): Promise<void> => {
    const { chats, open } = useChats.getState();
    const title = clip(chats.find(({ id }) => id === open.id)?.title ?? '', MAX_TITLE_CHARS);
    const path = await api('app.saveAs', { title, format, markdown: markdownFor(format) });
    if (path) inform(t('Saved {{name}}.', { name: baseName(path) }));
  };
  const items = (): MenuItem[] =>
    [...formats, ...TEXT_FORMATS].map((format) => {
      const [icon, name] = looks()[format] ?? ['file', format];
      return { icon, label: name, run: () => save(format) };
    });
  return <MenuButton icon="download" label={label} items={items} />;
}
