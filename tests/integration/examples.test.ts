/** The example servers, through the gateway. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { catalogue } from '../../electron/mcp/config/catalogue';
import { SampleDatabase } from '../../resources/servers/kit/database';
import { startBackend } from '../../resources/servers/verifications/backend';
import { createVerifications, sampleId } from '../../resources/servers/verifications/samples';
import { gatewayWith, listening } from '../support/gateway';
import { startServices } from '../support/services';
import { freePort } from '../support/world';

const PAGE = { page: 1, limit: 10 };
const idOf = (number) => sampleId('verificacion', number);
const MODERATOR = 'c0000000-0000-4000-8000-000000000001';
const change = (number) => ({ id: idOf(number), moderador_id: MODERATOR, razon: 'Documentación completa' });
const failure = (text) => ({ success: false, error: expect.stringContaining(text) });
const withBackend = (env) =>
  gatewayWith({ yes: true, servers: { v: { command: 'wrenchy-example', args: ['verifications'], env } } });

test("the shop's shortcuts answer with no model", async () => {
  const { chat } = await gatewayWith({ examples: ['shop'] });
  const empanadas = [
    '¿Cuál es el precio de las empanadas?',
    'cuanto cuesta las empanadas',
    'costo de empanadas',
    'información sobre las empanadas',
    'busco empanadas',
    'Hola, ¿qué precio tienen las empanadas? Gracias',
    'How much do the empanadas cost?',
  ];
  const juan = [
    'buscar cliente Juan',
    'buscar cliente llamado Juan',
    'busca un cliente con nombre Juan',
    'cliente que se llama Juan',
    'información del cliente Juan',
    'busco al cliente Juan',
    'buscar cliente con el nombre Juan',
    'información sobre cliente Juan',
    'find the customer named Juan',
  ];
  const row =
    '| Empanadas de carne | Horneadas, con cebolla y aceituna | 2.75 € | 48 | Salados | horno, beef |\n\nTotal: 1.';
  for (const [messages, tool, values, shown] of [
    [empanadas, 'search_products', { q: 'empanadas' }, row],
    [juan, 'search_customers', { q: 'Juan' }, 'Juan Pérez'],
    [['cliente con email ana.torres@example.com'], 'search_customers', { q: 'ana.torres@example.com' }, 'Ana Torres'],
    [['muéstrame todos los productos disponibles', 'list the products'], 'get_products', {}, 'Total: 16.'],
    [['productos página 2'], 'get_products', { page: 2 }, 'Horchata'],
    [['muéstrame todos los clientes', 'show all customers'], 'get_customers', {}, 'Total: 12.'],
    [['pedidos pendientes', 'pending orders'], 'get_orders', { status: 'pending' }, 'Total: 3.'],
    [['pedidos del 3 de marzo de 2020'], 'get_orders', { dateFrom: '2020-03-03', dateTo: '2020-03-03' }, 'No encontré'],
    [
      ['orders from 2020-01-01 to March 2020'],
      'get_orders',
      { dateFrom: '2020-01-01', dateTo: '2020-03-31' },
      'no orders',
    ],
    [['precio del caviar'], 'search_products', { q: 'caviar' }, 'No encontré productos con «caviar».'],
  ]) {
    for (const message of messages)
      expect(await chat(message), message).toEqual({
        success: true,
        message: expect.stringContaining(shown),
        tool_used: tool,
        tool_params: { ...PAGE, ...values },
        shortcut: expect.any(String),
      });
  }
  for (const message of [
    ...["don't list the products", 'no busco empanadas', 'busco empanadas pero no de carne', 'buscar cliente'],
    ...['busco trabajo en Madrid', 'how much is 2+2', 'busca el archivo notas', 'precio del producto más caro'],
  ])
    expect((await chat(message)).tool_used, message).toBeNull();
});

test("the shop's tools page, search for text as text, and refuse bad parameters", async () => {
  const { rpc } = await gatewayWith({ examples: ['shop'] });
  const total = async (tool, values) => (await rpc(tool, values)).data.total;
  expect((await rpc('get_products')).data).toMatchObject({ total: 16, pages: 2, ...PAGE, products: { length: 10 } });
  expect((await rpc('get_products', { page: 9 })).data).toMatchObject({ total: 16, products: [] });
  expect((await rpc('get_customers', { page: 2, limit: 5 })).data.customers.map(({ id }) => id)).toEqual([
    6, 7, 8, 9, 10,
  ]);
  for (const q of ['%', '_', '.*', 'p_n', "' OR 1=1 --", 'roscón'])
    expect([await total('search_products', { q }), await total('search_customers', { q })], q).toEqual([0, 0]);
  expect([await total('search_products', { q: 'CAFÉS' }), await total('search_customers', { q: 'nunez' })]).toEqual([
    1, 1,
  ]);
  expect((await rpc('search_products', { q: 'panes' })).data.products[0].name).toBe('Pan de masa madre');
  const { date } = (await rpc('get_orders')).data.orders[1];
  expect([
    await total('get_orders', { dateFrom: date }),
    await total('get_orders', { dateTo: date, status: 'pending' }),
  ]).toEqual([2, 2]);
  expect(await rpc('get_orders', { dateFrom: '2026-02-01', dateTo: '2026-01-01' })).toMatchObject(
    failure('is after dateTo'),
  );
  for (const [tool, values] of [
    ['get_products', { page: 0 }],
    ['get_customers', { limit: '5' }],
    ['search_products', {}],
    ['search_products', { q: 7 }],
    ['search_customers', {}],
    ['search_customers', { q: '' }],
    ['get_orders', { status: 'lost' }],
    ['get_orders', { estado: 'pending' }],
    ['get_orders', { dateFrom: '2026-02-30' }],
  ])
    expect((await rpc(tool, values)).code, tool).toBe(-32602);
});

test('verifications are found by each criterion, and bad parameters get their own messages', async () => {
  const { rpc, chat } = await gatewayWith({ examples: ['verifications'] });
  const found = async (values) =>
    (await rpc('buscar_verificacion', values)).data.verificaciones.map(({ id }) => Number(id.slice(-2)));
  const maria = sampleId('arquitecto', 2);
  for (const [values, numbers] of [
    [{ id: idOf(4).toUpperCase() }, [4]],
    [{ arquitectoId: maria }, [2, 3]],
    [{ arquitecto_id: maria, estado: 'Verificado' }, [3]],
    [{ estado: 'en progreso' }, [4]],
    [{ estado: 'pendiente', limit: 2, offset: 1 }, [2, 5]],
    [{ arquitecto: 'maria SALCEDO', offset: 1 }, [3]],
  ])
    expect(await found(values)).toEqual(numbers);
  expect((await rpc('buscar_verificacion', { arquitecto: 'Nadie' })).data).toEqual({
    found: false,
    total: 0,
    verificaciones: [],
  });
  expect(await rpc('buscar_verificacion', { limit: 5 })).toMatchObject(failure('at least one criterion'));
  expect([
    (await rpc('es_pendiente', { id: idOf(1) })).data,
    (await rpc('es_pendiente', { id: idOf(3) })).data,
  ]).toMatchObject([{ esPendiente: true }, { esPendiente: false }]);
  expect(await rpc('es_pendiente', { id: idOf(99) })).toMatchObject(failure('was not found'));
  expect(await rpc('cambiar_a_verificado', change(1))).toMatchObject(failure('needs approval'));
  for (const [tool, values, named] of [
    ['buscar_verificacion', { estado: 'perdido' }, 'buscar_verificacion: estado: Must be one of'],
    ['buscar_verificacion', { estado: 'PENDIENTE', limit: 101 }, 'limit'],
    ['es_pendiente', {}, '"id" is missing'],
    ['es_pendiente', { id: '../health' }, 'uuid'],
    ['cambiar_a_verificado', { id: idOf(1) }, '"moderador_id" is missing'],
    ['cambiar_a_verificado', { ...change(1), moderador_id: 'a\r\nX: y' }, 'uuid'],
  ])
    expect(await rpc(tool, values)).toEqual({ code: -32602, message: expect.stringContaining(named) });
  for (const [message, shown] of [
    ['¿Dónde está la verificación de Juan?', '| Juan Morales | Título profesional | PENDIENTE |'],
    ["Where is Juan's verification?", 'Juan Morales'],
    ['verificaciones pendientes de Pablo', '2 de 2'],
    [`¿Está pendiente la verificación ${idOf(3)}?`, 'No: su estado es VERIFICADO.'],
  ])
    expect(await chat(message)).toMatchObject({ success: true, message: expect.stringContaining(shown) });
});

test('of fifty clients at once, on two gateways with one home, each gets its answers and one wins each change', async () => {
  const first = await gatewayWith({ examples: ['verifications'], yes: true });
  const both = [first, await gatewayWith({ examples: ['verifications'], yes: true, home: first.services.home })];
  const outcomes = await Promise.all(
    Array.from({ length: 50 }, async (_, client) => {
      const { rpc } = both[client % 2];
      const id = idOf((client % 10) + 1);
      expect((await rpc('buscar_verificacion', { id })).data).toMatchObject({ found: true, verificaciones: [{ id }] });
      return rpc('cambiar_a_verificado', change([1, 2, 5, 6, 7][client % 5]));
    }),
  );
  const won = outcomes.filter(({ success }) => success).map(({ data }) => data.verificacion.id);
  expect(won.sort()).toEqual([1, 2, 5, 6, 7].map(idOf));
  expect(outcomes.filter(({ error }) => error?.startsWith('Conflict'))).toHaveLength(45);
  expect(await first.services.calls.search('')).toHaveLength(100);
  const data = await SampleDatabase.open(
    createVerifications,
    join(first.services.home, 'examples', 'verifications.db'),
  );
  expect(data.all('SELECT verificacionId FROM auditoria ORDER BY 1').map((row) => row.verificacionId)).toEqual(won);
});

test('with BACKEND_URL in the environment, the change and its audit row are made together or not at all', async () => {
  const database = await SampleDatabase.open(createVerifications, '');
  const { url, server } = await startBackend(database);
  vi.stubEnv('BACKEND_URL', `${url}/`);
  onTestFinished(() => (vi.unstubAllEnvs(), void server.close().closeAllConnections()));
  const { rpc } = await gatewayWith({ examples: ['verifications'], yes: true });
  expect((await rpc('cambiar_a_verificado', change(1))).data).toMatchObject({
    verificacion: { estado: 'VERIFICADO' },
    message: expect.stringContaining('VERIFICADO'),
  });
  expect(database.all('SELECT * FROM auditoria')).toMatchObject([
    { verificacionId: idOf(1), operacion: 'ESTADO_CHANGE', moderadorId: MODERATOR, razon: 'Documentación completa' },
  ]);
  database.exec('DROP TABLE auditoria');
  expect(await rpc('cambiar_a_verificado', change(2))).toMatchObject(failure('HTTP 500'));
  expect((await rpc('es_pendiente', { id: idOf(2) })).data.esPendiente).toBe(true);

  const patch = (id, headers) =>
    fetch(`${url}/api/verificacion/${id}`, {
      method: 'PATCH',
      headers,
      body: JSON.stringify({ ...change(1), estado: 'VERIFICADO', timestamp: new Date() }),
    });
  const headers = { 'X-Operation': 'ESTADO_CHANGE', 'X-Moderator-Id': MODERATOR };
  const answers = await Promise.all([
    patch(idOf(2), {}),
    patch(idOf(1), headers),
    patch(idOf(99), headers),
    fetch(`${url}/health`),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([400, 409, 404, 200]);
});

test('a slow, odd or absent backend is a clear tool error', async () => {
  const url = await listening((request, response) => request.url.endsWith(idOf(1)) || response.end('<html>'));
  const [odd, absent] = await Promise.all([
    withBackend({ BACKEND_URL: url, BACKEND_TIMEOUT_MS: '1000' }),
    withBackend({ BACKEND_URL: `127.0.0.1:${await freePort()}` }),
  ]);
  expect(await odd.rpc('es_pendiente', { id: idOf(1) })).toMatchObject(failure('timed out after 1 s'));
  expect(await odd.rpc('es_pendiente', { id: idOf(2) })).toMatchObject(failure('unexpected answer'));
  expect(await absent.rpc('buscar_verificacion', {})).toMatchObject(failure('at least one criterion'));
  expect(await absent.chat('verificaciones pendientes')).toMatchObject({
    ...failure("can't be reached (ECONNREFUSED)"),
    tool_used: 'buscar_verificacion',
  });
});

test('answers of a backend are checked, wrapped or not, and its PATCH is as agreed', async () => {
  const row = { id: idOf(1), arquitectoId: 'x', estado: 'PENDIENTE', descripcion: '' };
  const verificacion = { ...row, fechaCreacion: '', fechaActualizacion: '' };
  const patches = [];
  const url = await listening(async (request, response) => {
    if (request.method === 'PATCH') patches.push([request.headers, await json(request)]);
    const data = request.url.includes('buscar') ? { verificaciones: [verificacion], total: 40 } : verificacion;
    response.end(JSON.stringify({ data }));
  });
  const { rpc } = await withBackend({ BACKEND_URL: url });
  expect((await rpc('buscar_verificacion', { estado: 'pendiente' })).data).toMatchObject({ found: true, total: 40 });
  expect(await rpc('es_pendiente', { id: idOf(2) })).toMatchObject(failure('unexpected answer (at id)'));
  expect(await rpc('cambiar_a_verificado', change(1))).toMatchObject(failure('accepted the change, but'));
  const { moderador_id, razon } = change(1);
  expect(patches).toEqual([
    [
      expect.objectContaining({ 'x-operation': 'ESTADO_CHANGE', 'x-moderator-id': MODERATOR }),
      { estado: 'VERIFICADO', moderador_id, razon, timestamp: expect.stringMatching(/^\d{4}-.*Z$/) },
    ],
  ]);
});

test('an example from the catalogue is saved without a path, runs trusted, and brings its shortcuts', async () => {
  const services = await startServices();
  const item = (await catalogue(services.home)).find(({ id, own }) => own && id === 'shop');
  await services.editor.save({ ...item, id: 'bakery' });
  services.hub.reload();
  await services.hub.settled();
  expect(JSON.parse(readFileSync(services.config.path, 'utf8')).mcpServers).toEqual({
    bakery: { command: 'wrenchy-example', args: ['shop'], trusted: true },
  });
  expect(services.catalog.tools().map(({ policy }) => policy)).toEqual(Array(5).fill('allow'));
  expect(services.shortcuts.list().shortcuts[0]).toMatchObject({ server: 'bakery', example: 'shop' });
  const again = await startServices({ home: services.home, examples: ['shop'] });
  expect(again.hub.all().map(({ id }) => id)).toEqual(['bakery']);
});
