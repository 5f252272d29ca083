/** What SheetJS leaves out of an XLSX sheet: which cells are struck out, and what floats above them. */
import { textContent } from 'domutils';
import { msg } from '../../../../src/shared/i18n';
import { notRead } from '../../../../src/shared/reading-marks';
import { oneLine } from '../../../../src/shared/text';
import type { Archive } from '../archive';
import { picture } from '../../marks';
import { all, attribute, checkIsWhole, child } from '../xml';

export interface Extras {
  /** Addresses such as `B2`. */
  struck: Set<string>;
  floating: string[];
}

/** By the sheet's name. */
export function extrasOf(file: Archive, main: string): Map<string, Extras> {
  const styles = file.xml(file.related(main, 'styles')[0] ?? '');
  const fonts = all(all(styles, 'fonts')[0], 'font').map((font) => child(font, 'strike'));
  const isStruck = all(all(styles, 'cellXfs')[0], 'xf').map((format) => {
    const strike = fonts[Number(attribute(format, 'fontId') ?? 0)];
    return !!strike && !/^(0|false)$/.test(attribute(strike, 'val') ?? '');
  });
  const relations = file.relations(main);
  return new Map(
    all(file.xml(main), 'sheet').map((sheet) => {
      const path = relations.find(({ id }) => id === attribute(sheet, 'id'))?.path ?? '';
      const xml = Buffer.from(file.bytes(path) ?? []).toString();
      checkIsWhole(xml);
      const cells = isStruck.includes(true) ? (xml.match(/<(?:\w+:)?c [^>]*>/g) ?? []) : [];
      const struck = cells
        .filter((tag) => isStruck[Number(/ s="(\d+)"/.exec(tag)?.[1] ?? 0)])
        .map((tag) => / r="(\w+)"/.exec(tag)?.[1] ?? '');
      const floating = file.related(path, 'drawing').flatMap((part) => {
        const drawing = file.xml(part);
        const boxes = all(drawing, 'txBody').map((box) => oneLine(all(box, 'p').map(textContent).join(' ')));
        return [
          ...boxes.filter(Boolean).map((text) => `[text box: ${text}]`),
          ...all(drawing, 'pic').map((one) => picture(attribute(all(one, 'cNvPr')[0], 'descr'))),
          ...all(drawing, 'chart').map(() => notRead(msg('gaps.chart'))),
        ];
      });
      return [attribute(sheet, 'name') ?? '', { struck: new Set(struck), floating: [...new Set(floating)] }];
    }),
  );
}
