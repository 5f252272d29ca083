import { expect, test } from 'vitest';
import { asRecords } from './records';

test.each([
  ['name,note\nAna,"late, again"\nBo,\n', '- name: Ana, note: late, again\n- name: Bo, note: (empty)'],
  ['\ufeffname;sum\r\nAna;1.000,10\r\nBo;0,20\r\n', '- name: Ana, sum: 1.000,10\n- name: Bo, sum: 0,20'],
  ['name\tsum\nAna\t1\n', '- name: Ana, sum: 1'],
])('%j is labelled', (text, records) => expect(asRecords(text)).toBe(records));

test.each([
  'Costs in May\nname,sum\nAna,1\nBo,2\n',
  'Ana,1\nBo,2\n',
  'name,sum\nAna,1,2\n',
  'name,sum\n',
  `name,sum\n${'Ana,1\n'.repeat(21)}`,
  '',
])('%j stays as it is', (text) => expect(asRecords(text)).toBe(text));
