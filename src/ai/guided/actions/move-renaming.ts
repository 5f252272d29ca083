/** Whether a message asks for a new name. A small model makes one up for a file that is only to be moved or edited. */
import type { Turn } from '../../turn';
import { classify, type Question } from '../classify';
import type { Plan } from '../plan';

const RENAMES: Question<boolean> = {
  key: 'renames',
  text: 'Does it ask for any file to get a new name?',
  examples: {
    'put the gas bills in a folder called Bills': false,
    'name the gas ones after their month': true,
    'make a Jobs folder and stick my two cvs in it': false,
    'move the new cv to Jobs as cv final.docx': true,
    'las fotos van a Viajes, con el mismo nombre': false,
    'the scans have useless titles, sort that out': true,
  },
};

export async function asksForNames(turn: Turn, plan?: Plan): Promise<boolean> {
  return !!(await classify(turn, plan, RENAMES));
}
