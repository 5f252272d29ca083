/** `read_whole`. */
import { badInput, WrenchyError } from '../../shared/errors';
import { distinct, joinMsgs, msg, translate, type Msg } from '../../shared/i18n';
import { escapeLine } from '../../shared/markdown';
import { gapsIn, msgOfGap } from '../../shared/reading-marks';
import type { Source } from '../../shared/tools';
import { isAddress } from '../../shared/web';
import { Dialogue } from '../requests/dialogue';
import { sentencesIn } from '../../shared/sentences';
import { isSmall } from '../tool-mode';
import type { Turn } from '../turn';
import type { Job, JobResult } from './job';
import { listText, pickAmong, sentencesOf } from './listing';
import { wholeOf } from './reading';
import { sectionsOf, spanOf, type Section } from './sections';
import type { TASKS } from '../tools/job-tools';

export interface WholeDocument {
  path: string;
  task: (typeof TASKS)[number];
  what?: string;
  save_as?: string;
}

interface Made {
  markdown: string;
  remarks: Msg[];
  sources?: Source[];
}

/** For a small model, and for any other. */
const SECTION_CHARS = { summarise: [6000, 16_000], list: [2000, 8000], translate: [1500, 5000] };
const MAX_SECTIONS = 1000;
const MAX_POINTS = 12;
const SUMMARY_TOKENS = 220;
const MAX_NAMED = 10;

const quoted = (text: string): string => `Text:\n"""\n${text}\n"""\n`;
const figuresIn = (text: string): string[] => text.match(/\d+(?:[.,]\d+|[ \u00a0\u202f]\d{3}(?!\d))*/g) ?? [];
const digitsOf = (figure: string): string => figure.replace(/[.,]00$|\D/g, '').replace(/^0+/, '');

/** By their digits, since languages mark numbers differently. One digit may have been a word. */
function figuresNotIn(text: string, source: string): string[] {
  const known = new Set(figuresIn(source).flatMap((figure) => [figure, ...figure.split(/\D/)].map(digitsOf)));
  return figuresIn(text).filter(
    (figure) =>
      figure.length > 1 &&
      !known.has(digitsOf(figure)) &&
      !figure.split(/\D/).every((part) => Number(part) && known.has(digitsOf(part))),
  );
}

/** A sentence with a figure that the text doesn't have is dropped, and so is one that was cut off. */
async function summaryOf(turn: Turn, text: string, length: string, language: string): Promise<string> {
  const prompt = `${quoted(text)}Summarise this in ${length}, with its most important facts and figures. Write in ${language}, and give only the summary.`;
  const reply = await Dialogue.blank(turn).draft(prompt, SUMMARY_TOKENS);
  const sentences = sentencesIn(reply.text.replace(/\s+/g, ' ')).slice(0, reply.cutOff ? -1 : undefined);
  return sentences.filter((sentence) => figuresNotIn(sentence, text).length === 0).join(' ');
}

async function summarise(job: Job, sections: Section[], language = 'the language of the text'): Promise<Made> {
  const shorten = (text: string, length: string): Promise<string> =>
    job.piece([text, length, language], () => summaryOf(job.turn, text, length, language));
  let points: Section[] = [];
  for (const [at, { text, sources }] of sections.entries()) {
    job.report(at, sections.length, 'section');
    points.push({ text: await shorten(text, sections.length > 1 ? 'two sentences' : 'a short paragraph'), sources });
  }
  const lost = points.filter(({ text }) => !text).map(({ sources }) => spanOf(sources));
  points = points.filter(({ text }) => text);
  while (points.length > MAX_POINTS) {
    const size = Math.min(MAX_POINTS, Math.ceil(points.length / MAX_POINTS));
    const merged: Section[] = [];
    for (let at = 0; at < points.length; at += size) {
      const group = points.slice(at, at + size);
      const text = group.map((point) => point.text).join('\n');
      merged.push({
        text: (group.length > 1 && (await shorten(text, 'two or three sentences'))) || text,
        sources: group.flatMap(({ sources }) => sources),
      });
    }
    points = merged;
  }
  const lines = points.map(
    ({ text, sources }) => `${points.length > 1 ? '- ' : ''}${escapeLine(text)} (${translate(spanOf(sources))})`,
  );
  const overview = points.length > 2 ? await shorten(points.map(({ text }) => text).join('\n'), 'three sentences') : '';
  return {
    markdown: `${escapeLine(overview)}\n\n${lines.join('\n')}`.trim(),
    remarks: lost.length > 0 ? [msg('jobs.noSoundSummary', { places: joinMsgs(lost, ', ') })] : [],
  };
}

async function list(job: Job, sections: Section[], what: string): Promise<Made> {
  const found: Source[] = [];
  for (const [at, section] of sections.entries()) {
    job.report(at, sections.length, 'section', found.length > 0 ? { markdown: listText(found) } : undefined);
    found.push(...(await job.piece([section, what], () => pickAmong(job.turn, sentencesOf(section), what))));
  }
  return {
    markdown: listText(found),
    sources: found,
    remarks: found.length > 0 ? [] : [msg('jobs.nothingKindFound')],
  };
}

async function translateAll(job: Job, sections: Section[], language: string): Promise<Made> {
  const [pieces, doubtful] = [[] as string[], [] as Msg[]];
  for (const [at, { text, sources }] of sections.entries()) {
    job.report(at, sections.length, 'section');
    const prompt = `${quoted(text)}Translate all of this text into ${language}. Give only the translation.`;
    const reply = await job.piece([text, language], () =>
      Dialogue.blank(job.turn).draft(prompt, text.length + SUMMARY_TOKENS),
    );
    const written = reply.text.replace(/^[^]{0,40}?"""|"""\s*$/g, '').trim();
    if (reply.cutOff || figuresNotIn(written, text).length + figuresNotIn(text, written).length > 0)
      doubtful.push(spanOf(sources));
    const mark = sources[0]?.page && sections.length > 1 ? `*(${translate(spanOf(sources))})*\n\n` : '';
    pieces.push(mark + written.split('\n').map(escapeLine).join('\n'));
  }
  return {
    markdown: pieces.join('\n\n'),
    remarks:
      doubtful.length > 0
        ? [msg('jobs.figuresDifferOriginalCheck', { places: joinMsgs(distinct(doubtful), ', ') })]
        : [],
  };
}

export async function readWhole(
  job: Job,
  { path: written, task, what, save_as: saveAs }: WholeDocument,
): Promise<JobResult> {
  const { turn } = job;
  if (!what?.trim() && task !== 'summarise')
    throw new WrenchyError('bad-input', task === 'list' ? msg('jobs.giveThingsList') : msg('jobs.giveLanguage'));
  const path = (!isAddress(written) && turn.workspace?.resolve(written)?.path) || written;
  const sources = await wholeOf(turn, path);
  const sections = sectionsOf(
    sources,
    Math.min(
      SECTION_CHARS[task][isSmall(turn.info) ? 0 : 1]!,
      turn.info.contextLength * (task === 'translate' ? 0.5 : 1),
    ),
  );
  if (sections.length === 0) throw badInput(msg('jobs.hasNoText', { path }));
  if (sections.length > MAX_SECTIONS) throw badInput(msg('jobs.documentTooLong', { path, limit: MAX_SECTIONS }));

  const made = await (task === 'summarise'
    ? summarise(job, sections, what || undefined)
    : { list, translate: translateAll }[task](job, sections, what ?? ''));
  const gaps = sources.flatMap((source) =>
    gapsIn(source.text ?? '').map((gap) => msg('jobs.gapAt', { gap: msgOfGap(gap), place: spanOf([source]) })),
  );
  const unread = joinMsgs([...gaps.slice(0, MAX_NAMED), ...(gaps.length > MAX_NAMED ? ['…'] : [])], '; ');
  return {
    label: msg('labels.readAllOf', { path }),
    remarks: [
      msg('jobs.thisCoversOf', { span: spanOf(sources), path }),
      ...(unread ? [msg('jobs.notRead', { unread })] : []),
      ...made.remarks,
    ],
    product: { markdown: made.markdown },
    sources: made.sources,
    next:
      saveAs && made.markdown ? [{ role: 'write-document', values: { path: saveAs, markdown: made.markdown } }] : [],
  };
}
