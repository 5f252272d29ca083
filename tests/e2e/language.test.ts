import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../support/app';
import { call, MODELS, plan, scriptedOllama } from '../support/scripted-ollama';
import { namesIn, NOTES, SIXTY, tempFolder } from '../support/world';

/** Linux tells the system's language through the environment. Elsewhere the switch stands in for it. */
const systemIn = (locale) =>
  process.platform === 'linux'
    ? { env: { LANGUAGE: '', LC_ALL: '', LC_MESSAGES: '', LANG: `${locale}.UTF-8` } }
    : { flags: [`--lang=${locale.replace('_', '-')}`] };

async function openIn(locale, ollama) {
  const ui = await openApp({ ...ollama, ...systemIn(locale) });
  return {
    ...ui,
    languages: async () => [
      await ui.page.locator('html').getAttribute('lang'),
      await ui.app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('new-chat').label),
    ],
    async ask(text) {
      await ui.button('Enviar').waitFor();
      await ui.page.getByRole('textbox', { name: 'Mensaje' }).fill(text);
      await ui.page.keyboard.press('Enter');
    },
    async chooseFolder(path) {
      await ui.answerDialogWith(path);
      await ui.button('Elegir una carpeta').click();
      await expect.poll(() => ui.toolCount()).toMatch(/^(19|[2-9]\d)$/);
    },
  };
}

test('the window and the menu follow a Spanish system, until another language is chosen', async () => {
  const ui = await openIn('es_MX', await scriptedOllama());
  await ui.sees('¿En qué trabajamos?');
  expect(await ui.languages()).toEqual(['es', 'Nuevo chat']);
  await ui.button('Opciones del chat').click();
  await ui.sees('Temperatura');
  await ui.inspect('es-options');
  await ui.page.keyboard.press('Escape');

  await ui.button('Ajustes').click();
  for (const name of ['Modelos', 'Conexiones', 'Gestor de MCP', 'Atajos', 'General']) {
    await ui.page.getByRole('tab', { name }).click();
    await ui.inspect(`es-${name}`);
  }
  await ui.pick('Idioma', 'English');
  await ui.sees('Rounds of tool calls');
  await expect.poll(ui.languages).toEqual(['en', 'New Chat']);
  await ui.pick('Language', 'Follow the system');
  await ui.sees('Rondas de herramientas');
  await expect.poll(ui.languages).toEqual(['es', 'Nuevo chat']);
});

test('a system in another language gets English, and Spanish stays once it is chosen', async () => {
  const { host } = await scriptedOllama();
  const ui = await openIn('de_DE', { host });
  await ui.openTab('General');
  expect(await ui.languages()).toEqual(['en', 'New Chat']);
  await ui.pick('Language', 'Español');
  await ui.sees('Idioma');
  await ui.app.close();

  const again = await openIn('de_DE', { host, home: ui.home });
  await again.sees('¿En qué trabajamos?');
  expect(await again.languages()).toEqual(['es', 'Nuevo chat']);
});

test("an approval, errors and an undo read in Spanish, while the model's words and what it is sent stay", async () => {
  const folder = tempFolder(NOTES);
  const ollama = await scriptedOllama({
    replies: [
      call('read_document', { path: 'Read me.pdf' }),
      call('write_file', { path: 'notes.txt', content: 'Hola\nAdiós\n' }),
      'Nothing was changed.',
      { status: 500, error: 'The connection closed.' },
    ],
  });
  const ui = await openIn('es_ES', ollama);
  await ui.chooseFolder(folder);
  await ui.ask('Escribe Hola en mis notas');
  await ui.sees('Leyendo Read me.pdf');
  await ui.sees('Read me.pdf no existe. Revisa su nombre.');
  await ui.sees('Sobrescribe notes.txt');
  await ui.inspect('es-approval');
  await ui.button('Permitir una vez').click();
  await ui.sees('Cambio Se escribió notes.txt');
  await ui.sees('Nothing was changed.');
  expect(JSON.stringify(ollama.requests.at(-1))).toContain('Read me.pdf does not exist.');
  await ui.button('Deshacer').click();
  await ui.sees('Deshecho');
  expect(readFileSync(join(folder, 'notes.txt'), 'utf8')).toBe(NOTES['notes.txt']);

  await ui.ask('Gracias');
  await ui.sees('Ollama informó de un error: The connection closed. Reintenta');
  await ui.inspect('es-chat');

  const { home } = ui;
  await ui.app.close();
  const again = await openIn('es_ES', { ...ollama, home });
  await again.page.getByRole('link', { name: /Escribe Hola/ }).click();
  for (const stored of ['Read me.pdf no existe.', 'Se escribió notes.txt', 'Ollama informó de un error'])
    await again.sees(stored);
});

test('a tiny model sorts a folder from the Spanish suggestion, and the reply is in Spanish', async () => {
  const folder = tempFolder(SIXTY);
  const replies = [
    plan('Sort the files by type.', ['group files']),
    '{"wants": "a change"}',
    '{"folder": ".", "group_by": "type"}',
  ];
  const ui = await openIn('es_AR', await scriptedOllama({ replies, models: { 'tiny:1b': MODELS['tiny:1b'] } }));
  await ui.chooseFolder(folder);
  await ui.button('Ordena los archivos en carpetas por tipo').click();
  await ui.sees('Mueve 60 de 60 archivos');
  await ui.inspect('es-plan');
  await ui.button('Permitir una vez').click();
  await ui.sees('Se movieron 60 archivos a 6 carpetas.');
  expect(namesIn(folder).filter((name) => !name.includes('/'))).toEqual([]);
});
