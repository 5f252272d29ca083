import type { Dialect } from '../dialect';
import { readValue } from '../value';

const HEADERS = [
  '<|channel|>commentary ',
  '<|channel|>analysis ',
  'assistantcommentary ',
  'assistantanalysis ',
  'commentary ',
  '',
];

/** gpt-oss: `to=functions.name`, in a channel header whose special tokens may have been stripped. */
export const harmony: Dialect = {
  name: 'harmony',
  openers: HEADERS.map((header) => `${header}to=${header.startsWith('<') ? '' : 'functions.'}`),
  read(cursor, context) {
    const header = cursor.expect(...HEADERS);
    cursor.expect('to=');
    if (header) context.commit();
    const written = cursor.name();
    while (cursor.space().skip('<|channel|>', '<|constrain|>', '<|message|>', 'commentary', 'json', 'code'));
    if (!cursor.sees('{')) cursor.fail();
    context.commit();
    // With the tokens stripped, the words of the header run into the name.
    const name = context.knows(written) ? written : written.replace(/(commentary)?(json)?$/, '');
    const values = readValue(cursor, { closers: ['<|call|>'] });
    cursor.space().skip('<|call|>');
    return [{ name, arguments: values }];
  },
};
