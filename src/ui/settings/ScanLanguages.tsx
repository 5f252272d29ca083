import { Button } from 'primereact/button';
import { useState, type ReactNode } from 'react';
import { language, t } from '../../shared/i18n';
import { api } from '../api';
import { ProblemBanner } from '../common/Banner';
import { RemovableChip } from '../common/RemovableChip';
import { Select } from '../common/Select';
import { useJob } from '../common/use-job';
import { useLoaded, useLookAgain } from '../state/use-loaded';

/** As Tesseract names them. */
const CODES =
  'afr ara ben bul cat ces chi_sim chi_tra cym dan deu ell est eus fas fin fra glg heb hin hrv hun ind isl ita jpn kor lav lit msa nld nor pol por ron rus slk slv spa srp swe tam tha tur ukr urd vie';
const TAGS: Record<string, string> = { chi_sim: 'zh-Hans', chi_tra: 'zh-Hant' };

function nameOf(code: string): string {
  const tag = TAGS[code] ?? (/^[a-z]{3}$/.test(code) ? code : undefined);
  return (tag && new Intl.DisplayNames(language(), { type: 'language' }).of(tag)) || code;
}

export function ScanLanguages(): ReactNode {
  const [looks, look] = useLookAgain();
  const { value: added = [] } = useLoaded(() => api('documents.languages'), looks);
  const [chosen, setChosen] = useState<string>();
  const job = useJob('scan-language');
  const set = (code: string, wanted: boolean): void =>
    job.run(({ signal }) =>
      api('documents.setLanguage', { code, wanted }, { signal }).then(() => (setChosen(undefined), look())),
    );
  const others = CODES.split(' ')
    .filter((code) => !added.includes(code))
    .map((code) => [code, nameOf(code)] as const)
    .sort((a, b) => a[1].localeCompare(b[1]));
  return (
    <section className="stack tight">
      <h3>{t('settings.languagesOfScans')}</h3>
      <p className="hint">{t('settings.textScansPhotos')}</p>
      <div className="row wrap">
        {added.map((code) => (
          <RemovableChip key={code} name={nameOf(code)} onRemove={() => set(code, false)} />
        ))}
        <Select
          label={t('settings.languageToAdd')}
          placeholder={t('settings.languageToAdd')}
          value={chosen}
          options={others}
          onChange={setChosen}
        />
        <Button
          label={t('settings.addLanguage')}
          outlined
          disabled={!chosen}
          loading={job.running}
          onClick={() => chosen && set(chosen, true)}
        />
      </div>
      <ProblemBanner problem={job.problem} />
    </section>
  );
}
