/** The small REST service that the tools use when there is no `BACKEND_URL`. */
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { z } from 'zod';
import { HttpError, readBody, sendJson } from '../../../electron/system/http';
import { messageOf } from '../../../src/shared/errors';
import type { SampleDatabase } from '../kit/database';
import { conflict, ESTADO, uuid, type Verificacion } from './model';

const SEARCH = z.object({
  id: uuid('').optional(),
  arquitectoId: uuid('').optional(),
  estado: ESTADO.optional(),
  limit: z.coerce.number().int().min(1).max(100).default(10),
  offset: z.coerce.number().int().min(0).default(0),
});
const CHANGE = z.object({
  estado: z.literal('VERIFICADO'),
  moderador_id: uuid(''),
  razon: z.string().min(1),
  timestamp: z.iso.datetime({ offset: true }),
});
const MAX_BODY_BYTES = 64 * 1024;

const withoutNull = ({ detalles, ...row }: Verificacion): Verificacion =>
  detalles === null ? row : { ...row, detalles };

function one<Row>(database: SampleDatabase, table: string, id: string): Row {
  const [row] = database.all<Row>(`SELECT * FROM ${table} WHERE id = ?`, id.toLowerCase());
  if (!row) throw new HttpError(404, `There is no ${id} among the ${table}.`);
  return row;
}

function search(database: SampleDatabase, query: URLSearchParams): object {
  const { id = null, arquitectoId = null, estado = null, limit, offset } = SEARCH.parse(Object.fromEntries(query));
  const { rows, total } = database.slice<Verificacion>(
    `SELECT * FROM verificaciones
     WHERE id = coalesce(?, id) AND arquitectoId = coalesce(?, arquitectoId) AND estado = coalesce(?, estado)
     ORDER BY fechaCreacion, id`,
    [id, arquitectoId, estado],
    limit,
    offset,
  );
  return { verificaciones: rows.map(withoutNull), total };
}

/** The check, the change and its audit row are one transaction, so of two at once only one happens. */
async function change(database: SampleDatabase, id: string, request: IncomingMessage): Promise<Verificacion> {
  const { estado, moderador_id, razon, timestamp } = CHANGE.parse(JSON.parse(await readBody(request, MAX_BODY_BYTES)));
  const { 'x-operation': operation, 'x-moderator-id': moderator } = request.headers;
  if (operation !== 'ESTADO_CHANGE' || String(moderator).toLowerCase() !== moderador_id)
    throw new HttpError(400, 'Send X-Operation: ESTADO_CHANGE, and moderador_id as X-Moderator-Id.');
  return database.transaction(() => {
    const before = one<Verificacion>(database, 'verificaciones', id);
    if (before.estado !== 'PENDIENTE') throw new HttpError(409, conflict(before));
    const now = new Date().toISOString();
    database.all('UPDATE verificaciones SET estado = ?, fechaActualizacion = ? WHERE id = ?', estado, now, before.id);
    database.insert('auditoria', [[null, before.id, operation, before.estado, estado, moderador_id, razon, timestamp]]);
    return withoutNull({ ...before, estado, fechaActualizacion: now });
  });
}

async function answer(database: SampleDatabase, request: IncomingMessage): Promise<object> {
  const { pathname, searchParams } = new URL(request.url ?? '', 'http://localhost');
  const [, collection = pathname, id = ''] = /^(\/api\/\w+\/)([^/]+)$/.exec(pathname) ?? [];
  switch (`${request.method} ${collection}`) {
    case 'GET /health':
      return { status: 'ok' };
    case 'GET /api/verificacion/':
      return id === 'buscar' ? search(database, searchParams) : withoutNull(one(database, 'verificaciones', id));
    case 'PATCH /api/verificacion/':
      return change(database, id, request);
    case 'GET /api/arquitecto/': {
      const row = one<{ activo: number }>(database, 'arquitectos', id);
      return { ...row, activo: row.activo === 1 };
    }
    default:
      throw new HttpError(404, `There is no route ${request.method} ${pathname}.`);
  }
}

/** Listens on a free loopback port. */
export async function startBackend(database: SampleDatabase): Promise<{ url: string; server: Server }> {
  const server = createServer((request, response) => {
    answer(database, request).then(
      (body) => sendJson(response, 200, body),
      (error: unknown) => {
        if (error instanceof z.ZodError) return sendJson(response, 400, { message: z.prettifyError(error) });
        const status = error instanceof HttpError ? error.status : error instanceof SyntaxError ? 400 : 500;
        sendJson(response, status, { message: messageOf(error) });
      },
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, server };
}
