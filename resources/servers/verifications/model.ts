/** The shapes that the tools and the backend agree on. */
import { z } from 'zod';

export const ESTADOS = ['PENDIENTE', 'EN_PROGRESO', 'VERIFICADO', 'RECHAZADO'] as const;

export const VERIFICACION = z.object({
  id: z.string(),
  arquitectoId: z.string(),
  estado: z.enum(ESTADOS),
  descripcion: z.string(),
  detalles: z.unknown().optional(),
  fechaCreacion: z.string(),
  fechaActualizacion: z.string(),
});
export type Verificacion = z.output<typeof VERIFICACION>;

export const uuid = (description: string) =>
  z
    .string()
    .toLowerCase()
    .refine((text) => z.guid().safeParse(text).success, 'Must be a UUID')
    .meta({ format: 'uuid', description });

const anyCase = (word: string): string =>
  word.replace(/[A-Z]/g, (letter) => `[${letter}${letter.toLowerCase()}]`).replace('_', '[_ ]');

/** JSON Schema can ignore case only in a pattern. Under `if` it stays out of prompts, and `else` words the fault. */
export const ESTADO = z
  .string()
  .meta({ if: { pattern: `^(${ESTADOS.map(anyCase).join('|')})$` }, else: { enum: ESTADOS } })
  .transform((text) => text.toUpperCase().replace(' ', '_'))
  .pipe(z.enum(ESTADOS));

export interface Criteria {
  id?: string;
  arquitectoId?: string;
  estado?: Verificacion['estado'];
}

export function conflict({ id, estado }: Pick<Verificacion, 'id' | 'estado'>): string {
  return `Conflict: verification ${id} is ${estado}, and only one that is PENDIENTE can be verified.`;
}
