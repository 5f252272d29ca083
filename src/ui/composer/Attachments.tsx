import { useEffect, type ReactNode } from 'react';
import { imageUrl } from '../../shared/base64';
import { t } from '../../shared/i18n';
import { Gaps } from '../common/Gaps';
import { Banner } from '../common/Banner';
import { IconButton } from '../common/buttons';
import { Icon } from '../common/Icon';
import { RemovableChip } from '../common/RemovableChip';
import { useAttaching, useReading } from '../state/attachments';
import { useDraft } from '../state/drafts';

/** `blindModel` is the model's name, when it can't see images. */
export function Attachments({ blindModel }: { blindModel?: string }): ReactNode {
  const attachments = useDraft((draft) => draft.attachments);
  const problems = useAttaching((state) => state.problems);
  const reading = useReading();
  useEffect(() => useAttaching.setState({ isBlind: blindModel !== undefined }), [blindModel]);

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
            <RemovableChip
              key={index}
              name={name}
              icon={images?.[0] ? <img src={imageUrl(images[0])} alt="" /> : <Icon name="paperclip" />}
              onRemove={() => useDraft.setState({ attachments: attachments.toSpliced(index, 1) })}
            />
          ))}
          {reading.map(({ name, control, status }, index) => (
            <RemovableChip
              key={index}
              name={name}
              icon={<Icon name="spinner" className="pi-spin" />}
              removeLabel={t('common.cancel')}
              onRemove={() => control.abort()}
            >
              {status && <span className="hint ellipsis">{status}</span>}
            </RemovableChip>
          ))}
        </div>
      )}
    </>
  );
}
