/** Between a cron pattern and the form's choices. */
import cronstrue from 'cronstrue/i18n';
import { language } from '../../shared/i18n';

export interface When {
  /** The day, month and weekday of a pattern, or `hourly`, `custom` or nothing. */
  days: string;
  time: string;
}

export const [DAILY, WEEKDAYS, MONTHLY] = ['* * *', '* * 1-5', '1 * *'];
export const WEEKLY = [1, 2, 3, 4, 5, 6, 0].map((day) => `* * ${day}`);
const HOURLY = '0 * * * *';

export function whenOf(schedule: string): When {
  const [, minute = '0', hour = '9', days = ''] = /^(\d\d?) (\d\d?) (.*)$/.exec(schedule) ?? [];
  const time = `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`;
  if ([DAILY, WEEKDAYS, MONTHLY, ...WEEKLY].includes(days)) return { days, time };
  return { days: schedule && (schedule === HOURLY ? 'hourly' : 'custom'), time };
}

export function scheduleOf({ days, time }: When, custom: string): string {
  const [hour, minute] = time.split(':').map(Number);
  return { '': '', hourly: HOURLY, custom }[days] ?? `${minute ?? 0} ${hour} ${days}`;
}

/** Empty for a pattern that is none. */
export function describeSchedule(schedule: string): string {
  try {
    return cronstrue.toString(schedule, { locale: language(), use24HourTimeFormat: true, verbose: true });
  } catch {
    return '';
  }
}
