import type { ReactNode } from 'react';
import { t, translate } from '../../shared/i18n';
import { gapsIn, msgOfGap, RECOGNISED } from '../../shared/reading-marks';
import { clip } from '../../shared/text';
import { Icon } from './Icon';

const MAX_NAMED = 4;

/** What the reader could not read of a file, or only recognised. */
export function Gaps({ name, text }: { name: string; text: string }): ReactNode {
  const gaps = gapsIn(text).map((gap) => clip(translate(msgOfGap(gap)), 100));
  const things = gaps.slice(0, MAX_NAMED).join('; ') + (gaps.length > MAX_NAMED ? '; …' : '');
  const notes = [
    ...(text.includes(RECOGNISED) ? [t('chat.scanLetterDigitMay', { name })] : []),
    ...(gaps.length > 0 ? [t('chat.notReadIn', { name, things })] : []),
  ];
  return (
    notes.length > 0 && (
      <div className="notice">
        <Icon name="info-circle" /> {notes.join(' ')}
      </div>
    )
  );
}
