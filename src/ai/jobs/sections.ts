/** Cuts a document into stretches that a model reads well in one go. */
import { msg, type Msg } from '../../shared/i18n';
import { withoutMarks } from '../../shared/reading-marks';
import type { Source } from '../../shared/tools';

export interface Section {
  text: string;
  sources: Source[];
}

function cut({ text: whole = '', line, ...place }: Source, maxChars: number): Source[] {
  const pieces =
    whole.match(
      new RegExp(
        `[^]{1,${maxChars}}$|[^]{1,${maxChars}}(?:[.!?。:]\\n|\\n\\n)|[^]{1,${maxChars}}\\s|[^]{1,${maxChars}}`,
        'gu',
      ),
    ) ?? [];
  return pieces.map((text) => {
    const source = { ...place, ...(line && { line }), text };
    line &&= line + text.split('\n').length - 1;
    return source;
  });
}

export function sectionsOf(sources: Source[], maxChars: number): Section[] {
  const sections: Section[] = [];
  for (const source of sources.flatMap((one) => cut(one, maxChars))) {
    const [last, text] = [sections.at(-1), withoutMarks(source.text ?? '').trim()];
    if (!text) continue;
    if (last && last.text.length + text.length < maxChars)
      Object.assign(last, { text: `${last.text}\n${text}`, sources: [...last.sources, source] });
    else sections.push({ text, sources: [source] });
  }
  return sections;
}

/** Such as "pages 3–7". */
export function spanOf(sources: Source[]): Msg {
  const [first, last] = [sources[0], sources.at(-1)];
  if (!first?.page) {
    const end = (last?.line ?? 1) + (last?.text?.trimEnd().split('\n').length ?? 1) - 1;
    return first?.sheet
      ? msg('documents.sheet', { sheet: first.sheet })
      : end === first?.line
        ? msg('documents.line', { line: end })
        : msg('documents.lines', { first: first?.line ?? 1, last: end });
  }
  return first.page === last?.page
    ? msg('documents.page', { page: first.page })
    : msg('documents.pages', { first: first.page, last: last?.page });
}
