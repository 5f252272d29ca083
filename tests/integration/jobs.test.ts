import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { undo } from '../../electron/changes/undo';
import { docxOf, pdfOf, xlsxOf } from '../support/documents';
import { json, lastSaid, run } from '../support/guided';
import { call } from '../support/scripted-ollama';
import { promptOf, startChat } from '../support/services';

const bill = (firm, total) => pdfOf(['Terms', `${firm}\nTotal: ${total}`]);
const BILLS = {
  'Bills/1.pdf': bill('Alder', '€1.200,50'),
  'Bills/2.pdf': bill('Brook', '€80,00'),
  'Bills/10.pdf': bill('Cole', '€3,25'),
};
const lines = (values) =>
  Object.entries(values)
    .map(([field, value]) => `- **${field}:** ${value}`)
    .join('\n');
const copied = (request) => {
  const [, Firm, Total] = /(\w+)\nTotal: (\S+)/.exec(promptOf(request));
  return lines({ Firm, Total });
};
const THREE = [copied, copied, copied];
const TABLE = { files: ['Bills'], fields: ['Firm', 'Total'] };
const textAt = (chat, path) => readFileSync(join(chat.folder, path), 'utf8');
const plan = (about, steps, files = []) =>
  json({
    about,
    changes_something: steps.some((step) => /create|rename|edit/.test(step)),
    do: steps,
    files,
    language: 'English',
  });

describe('for_each_file', () => {
  test('reads each file on a page of its own, and code checks, links and adds up the values', async () => {
    const files = { ...BILLS, 'Bills/3.pdf': pdfOf(['x'], { locked: true }), 'Bills/4.pdf': bill('Dent', '€5,00') };
    const invented = json({ Firm: null, Total: '€500,00' });
    const chat = await startChat({
      files,
      replies: [
        call('for_each_file', { ...TABLE, save_as: 'bills.csv' }),
        copied,
        copied,
        'It does not say.',
        invented,
        copied,
        'Done.',
      ],
    });
    const { calls, text } = await chat.ask('Tabulate the bills');
    expect(textAt(chat, 'bills.csv').split('\r\n')).toEqual([
      '\uFEFFFile,Firm,Total,To check',
      'Bills/1.pdf,Alder,"€1,200.50",',
      'Bills/2.pdf,Brook,€80.00,',
      'Bills/3.pdf,,,Bills/3.pdf is locked with a password. Save a copy without the password.',
      'Bills/4.pdf,,,"Firm: not found; Total: the model read ""€500,00"", which is not in the file"',
      'Bills/10.pdf,Cole,€3.25,',
      '',
    ]);
    expect(calls[0].product.table.rows[0][2].source).toMatchObject({
      file: 'Bills/1.pdf',
      page: 2,
      text: 'Total: €1.200,50',
    });
    expect(text).toContain('**€1,283.75**');
    expect(chat.ollama.requests.slice(1, 5).map((request) => promptOf(request).match(/Total: €/g).length)).toEqual([
      1, 1, 1, 1,
    ]);
  });

  test('a real value from the wrong place is unlike its column, and gets a second look', async () => {
    const firms = ['Alder', 'Brook', 'Cole', 'Dent'];
    const files = Object.fromEntries(
      firms.map((firm) => [`${firm}.pdf`, pdfOf([`To Harbour Arts\n${firm}\nNet: 10.00\nTax: 2.00\nDue: 12.00`])]),
    );
    const readings = [['Harbour Arts', '12.00'], ['Brook', '10.00'], ['Cole', '12.00'], ['Dent', '12.00'], ['Alder']];
    const replies = [
      call('for_each_file', { ...TABLE, files: ['*.pdf'] }),
      ...readings.map(([Firm, Total]) => lines({ Firm, Total })),
      'Done.',
    ];
    const { calls } = await (await startChat({ files, replies })).ask('Tabulate the bills');
    expect(
      calls[0].product.table.rows.slice(0, 2).map(([, firm, total]) => [firm.text, total.text, total.doubt]),
    ).toEqual([
      ['Alder', '12.00', undefined],
      ['Brook', '10.00', 'it may be "12.00"'],
    ]);
  });

  test('renames and sorts in one approval and one undo, and a value cannot leave its name', async () => {
    const files = { ...BILLS, 'Bills/2.pdf': bill('Alder', '€1,00'), 'Bills/10.pdf': pdfOf(['../Cole']) };
    const replies = [
      call('for_each_file', { files: ['Bills/*.pdf'], move_to: 'Paid/{Firm}.pdf' }),
      ...['Alder', 'Alder', '../Cole'].map((Firm) => lines({ Firm })),
      'Done.',
    ];
    const chat = await startChat({ files, replies });
    await chat.ask('File them', { turnId: 'turn' });
    expect([chat.asked.length, readdirSync(join(chat.folder, 'Paid')).sort()]).toEqual([
      1,
      ['-Cole.pdf', 'Alder (2).pdf', 'Alder.pdf'],
    ]);
    await undo(chat.services.checkpoints, { turnId: 'turn' }, false);
    expect(readdirSync(join(chat.folder, 'Bills'))).toHaveLength(3);
  });

  test('goes on after a stop, and does again only a file that has changed', async () => {
    const chat = await startChat({ files: BILLS, replies: [call('for_each_file', TABLE), copied, copied] });
    const control = new AbortController();
    const stopped = await chat.ask('Tabulate the bills', {
      signal: control.signal,
      onEvent: ({ status }) => status?.progress?.progress === 2 && control.abort(),
    });
    expect([stopped.reason, stopped.calls[0].product.table.rows.length]).toEqual(['stopped', 2]);
    // As it comes back from the database.
    chat.history.push(JSON.parse(JSON.stringify(chat.history.pop())));
    writeFileSync(join(chat.folder, 'Bills/2.pdf'), bill('Brook', '€90,00'));
    chat.ollama.replies.push(copied, copied, 'Done.');
    const { calls } = await chat.ask();
    expect([calls[0].product.table.totals[2], calls[0].work, chat.ollama.replies]).toEqual([
      '€1,293.75',
      undefined,
      [],
    ]);
  });
});

describe('read_whole', () => {
  const PAGES = Array.from(
    { length: 30 },
    (_, at) =>
      `${at % 10 === 4 ? `Hall ${at} closes in May. ` : ''}${'Nothing else happened in that week at all. '.repeat(20)}`,
  );
  const files = { 'report.pdf': pdfOf(PAGES) };
  const picking = (request) =>
    request.format
      ? json({ sentences: [...lastSaid(request).matchAll(/^(\d+)\. Hall/gm)].map(([, number]) => Number(number)) })
      : 'Hall';

  test('lists from every page, in the words of the document', async () => {
    const chat = await startChat({
      files,
      replies: [
        call('read_whole', { path: 'report.pdf', task: 'list', what: 'closures' }),
        ...Array(7).fill(picking),
        'Three.',
      ],
    });
    const { calls } = await chat.ask('List every closure');
    expect(calls[0].status.result).toBe(
      'This covers pages 1–30 of report.pdf.\n\n- Hall 4 closes in May. (page 5)\n- Hall 14 closes in May. (page 15)\n- Hall 24 closes in May. (page 25)',
    );
  });

  test('a summary has its pages, and no figure that they lack', async () => {
    const summaries = [
      'A hall closes. It cost 4,000 pounds.',
      'Another closes.',
      'A third too.',
      'Calm.',
      'Halls close.',
    ];
    const chat = await startChat({
      files,
      replies: [call('read_whole', { path: 'report.pdf', task: 'summarise' }), ...summaries, 'Done.'],
    });
    expect((await chat.ask('Summarise it')).calls[0].product.markdown).toBe(
      'Halls close.\n\n- A hall closes. (pages 1–9)\n- Another closes. (pages 10–18)\n- A third too. (pages 19–27)\n- Calm. (pages 28–30)',
    );
  });

  test('a translation that loses a figure says where, and an attachment needs no folder', async () => {
    const attachments = [
      {
        type: 'attachment',
        name: 'a.pdf',
        text: `[page 1]\n${'Ja. '.repeat(1015)}\n\n[page 2]\nMiete 950. ${'Ja. '.repeat(1000)}`,
      },
    ];
    const chat = await startChat({
      replies: [
        call('read_whole', { path: 'a.pdf', task: 'translate', what: 'English' }),
        'Yes.',
        'Rent 590.',
        'Done.',
      ],
    });
    expect((await chat.ask('In English, please', { attachments })).calls[0].status.result).toContain(
      'The figures differ from the original, so check: page 2',
    );
  });
});

describe('documents out', () => {
  const COSTS = 'day,cost\n2026-01-05,10\n2026-01-20,5.5\n2026-02-01,7\n';
  const CHART = {
    paths: ['costs.csv'],
    sql: 'SELECT sum(cost) AS Cost, substr(day, 1, 7) AS Month FROM costs GROUP BY 2',
  };

  test("a chart's figures reach a document by a reference", async () => {
    const writing = (request) =>
      call('write_document', { path: 'costs.xlsx', markdown: /!\[\]\(result:\w+\)/.exec(lastSaid(request))[0] });
    const chat = await startChat({
      files: { 'costs.csv': COSTS },
      replies: [call('chart_table', CHART), writing, 'Done.'],
    });
    await chat.ask('Chart the costs into a workbook');
    expect(chat.asked[0].status.preview.steps[0].diff.slice(2, 5)).toEqual([
      '+Month | Cost',
      '+2026-01 | 15.5',
      '+2026-02 | 7',
    ]);
  });

  test('an edit shows its words, and is undone byte for byte', async () => {
    const letter = docxOf(['Due on 23 May.']);
    const replies = [call('edit_document', { path: 'a.docx', replace: [{ old: '23', new: '30' }] }), 'Done.'];
    const chat = await startChat({ files: { 'a.docx': letter }, replies });
    await chat.ask('Make it the 30th', { turnId: 'turn' });
    expect(chat.asked[0].status.preview.steps[0].diff.slice(1)).toEqual(['-Due on 23 May.', '+Due on 30 May.']);
    await undo(chat.services.checkpoints, { turnId: 'turn' }, false);
    expect(readFileSync(join(chat.folder, 'a.docx'))).toEqual(letter);
  });

  test('an edit that may not keep the rest goes into a copy', async () => {
    const letter = docxOf(['Due on 23 May.'], { settings: '<w:trackRevisions/>' });
    const chat = await startChat({ files: { 'a.docx': letter } });
    const { text } = await chat.services.run('files', 'edit_document', {
      path: 'a.docx',
      replace: [{ old: '23', new: '30' }],
    });
    expect(text).toMatch(/a.docx stays as it was, because it tracks changes.* The changes are in a \(changed\).docx./);
    expect(readFileSync(join(chat.folder, 'a.docx'))).toEqual(letter);
  });

  test('an attached workbook is queried without a folder, and other chats get no tools for it', async () => {
    const data = xlsxOf({
      A: [
        ['Item', 'Cost'],
        ['a', 2],
        ['b', 3.5],
      ],
    }).toString('base64');
    const chat = await startChat({
      replies: [call('query_tables', { paths: ['costs.xlsx'], sql: 'SELECT sum(Cost) FROM costs' }), 'It is 5.5.'],
    });
    const { calls } = await chat.ask('What is the sum?', {
      attachments: [{ type: 'attachment', name: 'costs.xlsx', text: 'Item | Cost', data }],
    });
    expect(calls[0].status).toMatchObject({ result: 'sum(Cost)\n5.5', sources: [{ path: 'costs.xlsx', sheet: 'A' }] });
    expect((await chat.services.catalog.toolbox()).tools).toEqual([]);
  });
});

describe('in guided mode', () => {
  const matching = json({ kind: 'bill', matches: true });

  test('a table from many files is a job, and the app reports it', async () => {
    const picks = {
      'one or two documents': [{ what: 'them', which_is: 'each of many documents' }],
      file_type: [{ file_type: 'csv', name: 'Bills' }],
    };
    const replies = [
      plan('Make a table.', ['create file'], ['Bills/1.pdf']),
      json({ each_is: 'a bill', fields: TABLE.fields }),
      json({ path: 'x.txt' }),
      ...THREE.flatMap((one) => [one, matching]),
    ];
    const { changed, shown } = await run('the bills as csv pls', replies, { files: BILLS, picks });
    expect([Object.keys(changed), shown]).toEqual([
      ['Bills.csv'],
      'Went through 3 files. Sum of Total: €1,283.75\n\nWrote Bills.csv.',
    ]);
  });

  test('a new table for which the plan takes all the files that it may is a job, whatever the model calls it', async () => {
    const picks = { 'one or two documents': [{ what: 'the bills', which_is: 'one or two documents' }] };
    const replies = [
      plan('Make a table.', ['create file'], Object.keys(BILLS)),
      json({ each_is: 'a bill', fields: TABLE.fields }),
      json({ path: 'firms.csv' }),
      ...THREE.flatMap((one) => [one, matching]),
    ];
    const { changed } = await run('firms.csv, with what each charged', replies, { files: BILLS, picks });
    expect(changed['firms.csv']).toContain('Cole');
  });

  test('a chart of spending leaves the income out, and is then saved as it is', async () => {
    const files = { 'bank.csv': 'kind,amount\nfood,-10\npay,900\nfood,-5\nfuel,-40\n' };
    const form = json({
      sql: 'SELECT kind, SUM(amount) AS Spent FROM bank GROUP BY kind',
      title: 'Spending',
      type: 'pie',
    });
    const { calls, chat } = await run('graph what i spend', [plan('Chart it.', ['chart'], ['bank.csv']), form], {
      files,
      picks: { saves: ['Save'] },
    });
    expect(calls.at(-1).product.chart.rows).toEqual([
      ['food', 15],
      ['fuel', 40],
    ]);
    chat.ollama.replies.push(plan('Save it.', ['create file']), json({ path: 'pie.svg' }));
    await chat.ask('save that as pie.svg');
    expect(textAt(chat, 'pie.svg')).toContain('40 (73%)');
  });

  test.each(['rename', 'edit'])('files are renamed by their details, where the plan says "%s"', async (step) => {
    const picks = {
      alters: ['rename'],
      'nothing inside the files': [{ what: 'the firm', which_is: 'something inside each file' }],
    };
    const replies = [
      plan('Rename them.', [step], ['Bills/1.pdf', 'Bills/2.pdf']),
      json({ each_is: 'a bill', fields: ['Firm'], joined_by: ' ' }),
      ...THREE.flatMap((one) => [one, matching]),
    ];
    const { chat } = await run('name the bills after their firms', replies, { files: BILLS, picks });
    expect(readdirSync(join(chat.folder, 'Bills')).sort()).toEqual(['Alder.pdf', 'Brook.pdf', 'Cole.pdf']);
  });

  test('files are sorted into the folders that the message lists', async () => {
    const picks = { goes: [{ what: 'the topic', goes: 'by something else' }] };
    const replies = [
      plan('Sort them.', ['group files'], ['Bills/1.pdf']),
      json({ each_is: 'a bill', listed_folders: ['House', 'Car'], split_by: 'Topic', under: '' }),
      ...['House', 'Car', 'House'].flatMap((belongs) => [matching, json({ about: 'it', belongs })]),
    ];
    const { chat } = await run('split the bills into House and Car', replies, { files: BILLS, picks });
    expect(readdirSync(join(chat.folder, 'Bills/Car'))).toEqual(['2.pdf']);
  });

  test('a name that ends in .docx gets a Word file', async () => {
    const { calls } = await run('write hello into note.docx', [
      plan('Write it.', ['create file']),
      json({ path: 'note.docx' }),
      '```\nhello\n```',
    ]);
    expect(calls.at(-1)).toMatchObject({
      name: 'write_document',
      arguments: { path: 'note.docx' },
      status: { state: 'done' },
    });
  });

  test('a change to a workbook is made in it', async () => {
    const files = {
      'guests.xlsx': xlsxOf({
        A: [
          ['Guest', 'Seats'],
          ['Lena', 2],
          ['Omar', 1],
        ],
      }),
    };
    const form = json({
      change: [{ at: 'Omar | 1', column: 'Seats', value: '3' }],
      new_rows: [{ Guest: 'Omar', Seats: '3' }],
    });
    expect(
      (
        await run('omar needs 3 seats in guests.xlsx', [plan('Give Omar 3.', ['edit'], ['guests.xlsx']), form], {
          files,
        })
      ).shown,
    ).toContain('-Omar | 1\n+Omar | 3\n```');
  });
});
