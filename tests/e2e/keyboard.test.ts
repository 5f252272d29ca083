import { expect, test } from 'vitest';
import { openApp } from '../support/app';
import { scriptedOllama } from '../support/scripted-ollama';

const focused = ({ page }) =>
  page.evaluate(() => {
    const { ariaLabel, labels, textContent } = document.activeElement;
    return ariaLabel ?? labels?.[0]?.textContent ?? textContent;
  });

test('tabs, lists and switches in Settings work without a mouse', async () => {
  const ui = await openApp(await scriptedOllama());
  const { keyboard } = ui.page;
  const tab = (name) => ui.page.getByRole('tab', { name, selected: true });
  await ui.button('Settings').press('Enter');
  await tab('General').focus();
  await keyboard.press('ArrowRight');
  await tab('Models').waitFor();
  await keyboard.press('ArrowLeft');
  await tab('General').waitFor();
  await keyboard.press('Tab');
  await keyboard.press('Tab');
  expect(await focused(ui)).toBe('Theme');

  await keyboard.press('Enter');
  await ui.page.getByRole('combobox', { name: 'Theme', expanded: true }).waitFor();
  await keyboard.press('End');
  expect((await focused(ui)).trim()).toBe('Dark');
  await keyboard.press('Enter');
  await expect.poll(() => ui.page.locator('html').getAttribute('data-theme')).toBe('dark');
  await keyboard.press('Enter');
  await ui.page.getByRole('listbox').waitFor();
  await keyboard.press('ArrowUp');
  await keyboard.press('Escape');
  await ui.page.getByRole('listbox').waitFor({ state: 'hidden' });
  await keyboard.press('Tab');
  expect(await focused(ui)).toBe('Tool mode');

  await ui.page.getByRole('switch', { name: 'Head start', checked: true }).press('Space');
  await ui.page.getByRole('switch', { name: 'Head start', checked: false }).waitFor();
  await keyboard.press('Escape');
  await expect.poll(() => focused(ui)).toBe('Settings');
});

test('a menu and a panel close on Escape or on their button, and give the focus back', async () => {
  const ui = await openApp(await scriptedOllama({ replies: ['Hello.'] }));
  await ui.ask('Hi');
  await ui.sees('Hello.');
  for (const [name, role] of [
    ['This chat', 'menu'],
    ['Servers in this chat', 'dialog'],
  ]) {
    const popup = ui.page.getByRole(role, { name });
    await ui.button(name).press('Enter');
    await expect.poll(() => popup.evaluate((element) => element.contains(document.activeElement))).toBe(true);
    await ui.page.keyboard.press('Escape');
    await popup.waitFor({ state: 'hidden' });
    expect(await focused(ui)).toBe(name);
    await ui.button(name).click();
    await popup.waitFor();
    await ui.button(name).click();
    await popup.waitFor({ state: 'hidden' });
  }
});
