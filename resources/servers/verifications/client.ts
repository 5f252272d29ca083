/** The tools' way to the REST service. Each kind of failure gets a message of its own. */
import { z } from 'zod';
import { HttpError } from '../../../electron/system/http';
import { isObject } from '../../../src/shared/json';
import { clip } from '../../../src/shared/text';
import { toolsWith } from '../kit/server';
import { VERIFICACION, type Criteria, type Verificacion } from './model';

export const defineTool = toolsWith<BackendClient>();

/** Services differ in whether they wrap an answer, as in `{ "data": … }`. */
function unwrap(body: unknown, key: string): unknown {
  const inner = isObject(body) ? (body[key] ?? body.data) : undefined;
  return inner === undefined ? body : unwrap(inner, key);
}

const withId = (id: string): z.ZodType<Verificacion> =>
  VERIFICACION.refine((found) => found.id.toLowerCase() === id, { path: ['id'] });

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export class BackendClient {
  private readonly base: string;

  constructor(
    url: string,
    private readonly timeoutMs: number,
  ) {
    this.base = (/^https?:\/\//i.test(url) ? url : `http://${url}`).replace(/\/+$/, '');
  }

  private async request(path: string, init: RequestInit = {}): Promise<unknown> {
    const where = `The backend at ${this.base}`;
    let response: Response;
    let body: unknown;
    try {
      response = await fetch(this.base + path, { ...init, signal: AbortSignal.timeout(this.timeoutMs) });
      body = parseJson(await response.text());
    } catch (error) {
      const { name, message, cause } = error as Error & { cause?: { code?: string; message?: string } };
      const fault =
        name === 'TimeoutError'
          ? `timed out after ${this.timeoutMs / 1000} s`
          : `can't be reached (${cause?.code?.startsWith('E') ? cause.code : (cause?.message ?? message)})`;
      const next = init.method
        ? 'The change may have been made: look it up before trying again.'
        : 'Check that it is running, and BACKEND_URL.';
      throw new Error(`${where} ${fault}. ${next}`, { cause: error });
    }
    if (response.ok) return body;
    const said = isObject(body) ? (body.message ?? body.error) : undefined;
    throw new HttpError(
      response.status,
      `${where} answered HTTP ${response.status}${typeof said === 'string' ? `: ${clip(said, 300)}` : '.'}`,
    );
  }

  private read<T>(schema: z.ZodType<T>, body: unknown): T {
    const parsed = schema.safeParse(body);
    if (parsed.success) return parsed.data;
    const field = parsed.error.issues[0]?.path.join('.');
    throw new Error(
      `The backend at ${this.base} sent an unexpected answer${field ? ` (at ${field})` : ''}. Check BACKEND_URL.`,
    );
  }

  async search(query: Criteria & { limit: number; offset: number }): Promise<{ rows: Verificacion[]; total: number }> {
    const given = Object.entries(query).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]]));
    const body = await this.request(`/api/verificacion/buscar?${new URLSearchParams(given)}`);
    const rows = this.read(z.array(VERIFICACION), unwrap(body, 'verificaciones'));
    const total = unwrap(body, 'total');
    return { rows, total: typeof total === 'number' ? total : rows.length && query.offset + rows.length };
  }

  async verificacion(id: string): Promise<Verificacion> {
    const body = await this.request(`/api/verificacion/${id}`).catch((error: unknown) => {
      throw error instanceof HttpError && error.status === 404 ? new Error(`Verification ${id} was not found.`) : error;
    });
    return this.read(withId(id), unwrap(body, 'verificacion'));
  }

  /** Undefined for an architect that the backend doesn't know. */
  async nameOf(arquitectoId: string): Promise<string | undefined> {
    try {
      const body = await this.request(`/api/arquitecto/${encodeURIComponent(arquitectoId)}`);
      return this.read(z.object({ nombre: z.string() }), unwrap(body, 'arquitecto')).nombre;
    } catch (error) {
      if (error instanceof HttpError && error.status === 404) return undefined;
      throw error;
    }
  }

  async verify(id: string, moderador_id: string, razon: string): Promise<Verificacion> {
    const body = await this.request(`/api/verificacion/${id}`, {
      method: 'PATCH',
      headers: { 'Content-Type': 'application/json', 'X-Operation': 'ESTADO_CHANGE', 'X-Moderator-Id': moderador_id },
      body: JSON.stringify({ estado: 'VERIFICADO', moderador_id, razon, timestamp: new Date().toISOString() }),
    }).catch((error: unknown) => {
      if (!(error instanceof HttpError) || error.status !== 409) throw error;
      throw new Error(`Conflict: verification ${id} is no longer PENDIENTE. Someone else changed it first.`);
    });
    // A backend may confirm the change without repeating the verification.
    const after = withId(id).safeParse(unwrap(body, 'verificacion')).data ?? (await this.verificacion(id));
    if (after.estado === 'VERIFICADO') return after;
    throw new Error(`The backend at ${this.base} accepted the change, but verification ${id} is ${after.estado}.`);
  }
}
