/** Turns files that were dropped, pasted or picked into the draft's attachments. */
import { create } from 'zustand';
import type { Attachment } from '../../shared/chat';
import { hasCode, msgOf } from '../../shared/errors';
import { keepsBytes, MAX_FILE_BYTES } from '../../shared/file-types';
import { t, translate, translated } from '../../shared/i18n';
import { RECOGNISED } from '../../shared/reading-marks';
import { formatBytes } from '../../shared/text';
import type { Progress } from '../../shared/tools';
import { api } from '../api';
import { useChats } from './chats';
import { attacher, useDraft } from './drafts';
import { announce } from './notices';

const MAX_ATTACHMENTS = 20;
/** Models see no more than this, and a photo as it was taken would bloat every request. */
const MAX_IMAGE_SIDE = 1568;

interface Reading {
  chatId?: string;
  name: string;
  control: AbortController;
  status?: string;
}

export const useAttaching = create(() => ({ reading: [] as Reading[], problems: [] as string[], isBlind: false }));

useChats.subscribe((now, before) => now.visit !== before.visit && useAttaching.setState({ problems: [] }));

/** The files that are being read for the open chat. */
export function useReading(): Reading[] {
  const id = useChats(({ open }) => open.id);
  return useAttaching(({ reading }) => reading).filter(({ chatId }) => chatId === id);
}

async function imageOf(file: File): Promise<string> {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(t('composer.notImageWrenchy', { name: file.name }));
  });
  const scale = Math.min(1, MAX_IMAGE_SIDE / Math.max(image.width, image.height));
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  // Models take what is transparent for black.
  context.fillStyle = '#fff';
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  image.close();
  return canvas.toDataURL(file.type === 'image/png' ? 'image/png' : 'image/jpeg', 0.9).replace(/^[^,]*,/, '');
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = (): void => resolve(String(reader.result).replace(/^[^,]*,/, ''));
    reader.readAsDataURL(file);
  });
}

async function read(file: File, job: Reading): Promise<Attachment> {
  const { name, size, type } = file;
  if (size > MAX_FILE_BYTES)
    throw new Error(
      t('composer.tooLargeLimit', {
        name,
        size: formatBytes(size),
        limit: formatBytes(MAX_FILE_BYTES),
      }),
    );
  const extract = async (): Promise<string> => {
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(t('composer.cannotBeRead', { name }));
    });
    const onUpdate = (progress: Progress): void => {
      job.status = translated(progress, 'message');
      useAttaching.setState(({ reading }) => ({ reading: [...reading] }));
    };
    return api('documents.extract', { name, bytes: new Uint8Array(bytes) }, { signal: job.control.signal, onUpdate });
  };
  if (!/^image\/(?!svg|tiff)/.test(type))
    return { type: 'attachment', name, text: await extract(), ...(keepsBytes(name) && { data: await base64Of(file) }) };
  const images = [await imageOf(file)];
  // A model that can see reads the picture better, and sooner, by itself.
  const text = useAttaching.getState().isBlind ? await extract().catch(() => '') : '';
  return { type: 'attachment', name, text: text.includes(RECOGNISED) ? text : '', images };
}

export async function attachFiles(files: File[]): Promise<void> {
  if (files.length + useDraft.getState().attachments.length + useAttaching.getState().reading.length > MAX_ATTACHMENTS)
    return useAttaching.setState({
      problems: [t('composer.messageTakesMost', { limit: MAX_ATTACHMENTS })],
    });
  const attach = attacher();
  const chatId = useChats.getState().open.id;
  const jobs = files.map((file) => ({ chatId, file, name: file.name, control: new AbortController() }));
  useAttaching.setState(({ reading }) => ({ reading: [...reading, ...jobs], problems: [] }));
  for (const job of jobs) {
    const { signal } = job.control;
    try {
      const attachment = await read(job.file, job);
      if (signal.aborted) continue;
      await attach(attachment);
      announce(t('composer.attached', { name: job.name }));
    } catch (error) {
      if (!hasCode(error, 'cancelled'))
        useAttaching.setState(({ problems }) => ({ problems: [...problems, translate(msgOf(error))] }));
    } finally {
      useAttaching.setState(({ reading }) => ({ reading: reading.filter((other) => other !== job) }));
    }
  }
}

export function pickFiles(): void {
  document.getElementById('attach')?.click();
}
