/** Whether a message asks for a folder. A small model makes one of any word that says what the new file is. */
import type { Turn } from '../../turn';
import { classify, type Question } from '../classify';
import type { Plan } from '../plan';

const NAMES_FOLDER: Question<boolean> = {
  key: 'names_a_folder',
  text: 'Does it say that the new file is to go into a folder?',
  examples: {
    'do the landlord a letter about the leak, call it leak.txt': false,
    'list the guests in guests.md, in a new folder called Party': true,
    'make a shopping list with eggs and flour, save as shop.txt': false,
    'schreib die Packliste als liste.txt und leg sie unter Reisen ab': true,
    'note down my ideas for the garden': false,
    'put a summary of the lease under House': true,
  },
};

export async function asksForFolder(turn: Turn, plan?: Plan): Promise<boolean> {
  return !!(await classify(turn, plan, NAMES_FOLDER));
}
