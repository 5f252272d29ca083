import { z } from 'zod';
import { count, words } from '../../../../src/shared/text';
import { defineTool, type BackendClient } from '../client';
import { ESTADO, ESTADOS, uuid, VERIFICACION, type Criteria, type Verificacion } from '../model';

const MATCH = VERIFICACION.extend({ arquitecto: z.string().optional().describe("The architect's name") });
type Match = z.output<typeof MATCH>;

const PAGE = 100;
const MAX_SCANNED = 2000;

async function withNames(rows: Verificacion[], backend: BackendClient): Promise<Match[]> {
  const names = new Map<string, string | undefined>();
  const ids = [...new Set(rows.map(({ arquitectoId }) => arquitectoId))];
  while (ids.length > 0)
    await Promise.all(ids.splice(0, 10).map(async (id) => names.set(id, await backend.nameOf(id))));
  return rows.map((row) => ({ ...row, arquitecto: names.get(row.arquitectoId) }));
}

/** The backend has no search by name, so this reads all that meet the other criteria. */
async function byName(name: string, criteria: Criteria, backend: BackendClient): Promise<Match[]> {
  const all = new Map<string, Verificacion>();
  for (const estado of criteria.estado ? [criteria.estado] : ESTADOS) {
    for (let offset = 0; ; offset += PAGE) {
      const { rows, total } = await backend.search({ ...criteria, estado, limit: PAGE, offset });
      if (Math.max(total, offset) > MAX_SCANNED)
        throw new Error('There are too many verifications to search by name. Give arquitectoId.');
      for (const row of rows) all.set(row.id, row);
      if (rows.length < PAGE) break;
    }
  }
  const wanted = words(name);
  return (await withNames([...all.values()], backend)).filter(
    ({ arquitecto = '' }) =>
      wanted.length > 0 && wanted.every((word) => words(arquitecto).some((part) => part.startsWith(word))),
  );
}

export default defineTool({
  name: 'buscar_verificacion',
  description:
    "Find verifications (verificaciones) by an architect's name, by state or by id. Give at least one of these.",
  readOnly: true,
  input: {
    arquitecto: z.string().trim().min(1).max(200).optional().describe("The architect's name, or part of it"),
    estado: ESTADO.optional().describe(`One of ${ESTADOS.join(', ')}`),
    id: uuid("The verification's id").optional(),
    arquitectoId: uuid("The architect's id").optional(),
    arquitecto_id: uuid('The same as arquitectoId').optional(),
    limit: z.int().min(1).max(100).default(10),
    offset: z.int().min(0).max(1_000_000).default(0),
  },
  output: { found: z.boolean(), total: z.number(), verificaciones: z.array(MATCH) },
  async run({ arquitecto, estado, id, arquitecto_id, arquitectoId = arquitecto_id, limit, offset }, backend) {
    if (!(arquitecto ?? estado ?? id ?? arquitectoId))
      throw new Error('Give at least one criterion: id, arquitectoId, estado or arquitecto (a name).');
    if (arquitecto_id && arquitecto_id !== arquitectoId)
      throw new Error('arquitectoId and arquitecto_id differ. Give only one.');
    const criteria = { id, arquitectoId, estado };
    if (arquitecto) {
      const matches = await byName(arquitecto, criteria, backend);
      return {
        found: matches.length > 0,
        total: matches.length,
        verificaciones: matches.slice(offset, offset + limit),
      };
    }
    const { rows, total } = await backend.search({ ...criteria, limit, offset });
    // Here the names are a courtesy, and the matches are worth having without them.
    return { found: total > 0, total, verificaciones: await withNames(rows, backend).catch(() => rows) };
  },
  text: ({ total, verificaciones }) =>
    [
      total === 0
        ? 'No verifications found.'
        : `Found ${count(total, 'verification')}${verificaciones.length < total ? `, of which ${verificaciones.length} follow` : ''}.`,
      ...verificaciones.map(
        ({ id, arquitecto, arquitectoId, estado, descripcion, detalles }) =>
          `- The verification "${descripcion}" of ${arquitecto ?? arquitectoId} is ${estado}.${typeof detalles === 'string' ? ` Details: ${detalles}.` : ''} Its id is ${id}.`,
      ),
    ].join('\n'),
});
