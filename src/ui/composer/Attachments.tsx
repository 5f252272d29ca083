import { useEffect, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { Gaps } from '../chat/Gaps';
import { Banner, Icon, IconButton } from '../common/controls';
import { useAttaching, useReading } from '../state/attachments';
import { useDraft } from '../state/drafts';

/** A browser goes by an image's bytes, whatever type it is given as. */
export const imageUrl = (base64: string): string => `data:image/png;base64,${base64}`;

/** `blindModel` is the model's name, when it can't see images. */
export function Attachments({ blindModel }: { blindModel?: string }): ReactNode {
  const attachments = useDraft((draft) => draft.attachments);
  const problems = useAttaching((state) => state.problems);
  const reading = useReading();
  useEffect(() => useAttaching.setState({ isBlind: blindModel !== undefined }), [blindModel]);
  const remove = (name: string, onClick: () => void): ReactNode => (
    <IconButton icon="times" label={t('common.removeName', { name })} onClick={onClick} />
  );
  return (
    <>
      {problems.length > 0 && (
        <div className="dismissible">
          <Banner>{problems.join('\n')}</Banner>
          <IconButton
            icon="times"
            label={t('common.dismiss')}
            onClick={() => useAttaching.setState({ problems: [] })}
          />
        </div>
      )}
      {blindModel && attachments.some(({ images, text }) => images?.length && !text) && (
        <Banner>{t('composer.cannotSeeImages', { name: blindModel })}</Banner>
      )}
      {attachments.map(({ name, text }, index) => (
        <Gaps key={index} name={name} text={text} />
      ))}
      {attachments.length + reading.length > 0 && (
        <div className="row wrap">
          {attachments.map(({ name, images }, index) => (
            <span key={index} className="chip">
              {images?.[0] ? <img src={imageUrl(images[0])} alt="" /> : <Icon name="paperclip" />}
              <span className="ellipsis">{name}</span>
              {remove(name, () => useDraft.setState({ attachments: attachments.toSpliced(index, 1) }))}
            </span>
          ))}
          {reading.map(({ name, control, status }, index) => (
            <span key={index} className="chip" aria-busy>
              <Icon name="spinner" className="pi-spin" />
              <span className="ellipsis">{name}</span>
              {status && <span className="hint ellipsis">{status}</span>}
              <IconButton icon="times" label={t('common.cancel')} onClick={() => control.abort()} />
            </span>
          ))}
        </div>
      )}
    </>
  );
}
