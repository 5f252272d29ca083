import type { ReactNode } from 'react';
import type { WRITTEN_FORMATS } from '../../shared/file-types';
import { t } from '../../shared/i18n';
import { baseName, clip } from '../../shared/text';
import { api } from '../api';
import { MenuButton, type MenuItem } from '../common/MenuButton';
import { useChats } from '../state/chats';
import { inform } from '../state/notices';

type Format = (typeof WRITTEN_FORMATS)[number];

const TEXT_FORMATS: Format[] = ['docx', 'pdf', 'html', 'md'];
const MAX_TITLE_CHARS = 60;

const looks = (): Partial<Record<Format, [icon: string, label: string]>> => ({
  docx: ['file-word', t('documents.wordDocument')],
  pdf: ['file-pdf', t('documents.pdfDocument')],
  html: ['globe', t('documents.webPage')],
  md: ['file', t('documents.markdownText')],
  xlsx: ['file-excel', t('documents.excelWorkbook')],
  csv: ['table', t('documents.csvTable')],
  png: ['image', t('documents.pngPicture')],
  svg: ['image', t('documents.svgDrawing')],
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
    if (path) inform(t('documents.saved', { name: baseName(path) }));
  };
  const items = (): MenuItem[] =>
    [...formats, ...TEXT_FORMATS].map((format) => {
      const [icon, name] = looks()[format] ?? ['file', format];
      return { icon, label: name, run: () => save(format) };
    });
  return <MenuButton icon="download" label={label} items={items} />;
}
