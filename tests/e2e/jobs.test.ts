import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { invoiceOf } from '../../bench/tools/jobs/invoices';
import { openApp } from '../support/app';
import { xlsxOf } from '../support/documents';
import { call, scriptedOllama } from '../support/scripted-ollama';
import { tempFolder } from '../support/world';

test('a job fills its table, goes on after a restart, and links each cell to its page', async () => {
  const invoices = await Promise.all([0, 3, 6, 9].map(invoiceOf));
  const folder = tempFolder(Object.fromEntries(invoices.map(([{ file }, bytes]) => [file, bytes])));
  const [first, second, third] = invoices.map(
    ([{ supplier, date, total }]) => `Supplier: ${supplier}\nDate: ${date}\nTotal: ${total}`,
  );
  const job = call('for_each_file', {
    files: ['Invoices'],
    fields: ['Supplier', 'Date', 'Total'],
    save_as: 'Invoices.xlsx',
  });
  const ollama = await scriptedOllama({ replies: [job, first, second, { hang: true }] });
  const before = await openApp(ollama);
  await before.chooseFolder(folder);
  await before.ask('Put the invoices in a spreadsheet');
  await Promise.all([before.sees(/2 of 4 files/), before.button('Fen Valley Energy Ltd').waitFor()]);
  await before.inspect('job-running');
  await before.app.close();

  const wrong = 'Supplier: Northgate Supplies\nDate: 2026-10-13\nTotal: 99.00';
  ollama.replies.push(third, wrong, JSON.stringify({ Total: '99.00' }), 'They are in Invoices.xlsx.');
  const ui = await openApp({ host: ollama.host, home: before.home });
  await ui.page.getByRole('link', { name: 'Put the invoices in a spreadsheet' }).click();
  await ui.button('Retry').click();
  await ui.sees('Creates Invoices.xlsx');
  await ui.inspect('job-approval');
  await ui.button('Allow once').click();
  await Promise.all([ui.sees('They are in Invoices.xlsx.'), ui.sees('the model read "99.00"')]);
  await ui.button('£1,933.20').click();
  await ui.page.locator('.paper .marked').first().waitFor();
  await ui.inspect('job-cell');
  await ui.button('Show').click();
  await ui.page.getByRole('complementary', { name: 'Preview' }).getByText('£5,000.40').waitFor();
  await ui.inspect('job-file');
});

test('an attached workbook is charted without a folder, and the chart and the reply are saved', async () => {
  const rows = ['Jan', 'Feb', 'Mar', 'Apr'].map((month, at) => [month, 400 + ((at * 130.5) % 300)]);
  const folder = tempFolder({ 'costs.xlsx': xlsxOf({ A: [['Month', 'Cost'], ...rows] }) });
  const query = (sql) => ({ name: 'query_tables', arguments: { paths: ['costs.xlsx'], sql } });
  const ui = await openApp(
    await scriptedOllama({
      replies: [
        { calls: ['min', 'max', 'avg'].map((how) => query(`SELECT ${how}(Cost) FROM costs`)) },
        call('chart_table', { paths: ['costs.xlsx'], sql: 'SELECT Month, Cost FROM costs', title: 'Costs by month' }),
        'March cost the most.',
      ],
    }),
  );
  const [chooser] = await Promise.all([ui.page.waitForEvent('filechooser'), ui.menu('attach')]);
  await chooser.setFiles(join(folder, 'costs.xlsx'));
  await ui.button('Remove costs.xlsx').waitFor();
  await ui.ask('Chart it');
  await Promise.all([
    ui.sees('Made 3 calls'),
    ui.page.getByRole('img', { name: 'Costs by month' }).waitFor(),
    ui.sees('March cost the most.'),
  ]);
  await ui.inspect('chart');
  for (const [menu, item, name, start] of [
    ['Save the chart', 'PNG picture', 'a.png', '\x89PNG'],
    ['Save the reply', 'PDF document', 'a.pdf', '%PDF'],
  ]) {
    await ui.answerDialogWith(join(folder, name));
    await ui.button(menu).click();
    await ui.page.getByRole('menuitem', { name: item }).click();
    await ui.sees(`Saved ${name}.`);
    expect(readFileSync(join(folder, name), 'latin1').slice(0, 4)).toBe(start);
  }
});
