import { z } from 'zod';
import { defineTool } from '../client';
import { uuid, VERIFICACION } from '../model';

export default defineTool({
  name: 'es_pendiente',
  description: 'Tell whether a verification (verificación) is pending, given its id.',
  readOnly: true,
  input: { id: uuid("The verification's id") },
  output: { id: z.string(), esPendiente: z.boolean(), estado: VERIFICACION.shape.estado },
  async run({ id }, backend) {
    const { estado } = await backend.verificacion(id);
    return { id, esPendiente: estado === 'PENDIENTE', estado };
  },
  text: ({ id, esPendiente, estado }) => `${esPendiente ? 'Yes' : 'No'}: verification ${id} is ${estado}.`,
});
