import { z } from 'zod';
import { defineTool } from '../client';
import { conflict, uuid, VERIFICACION } from '../model';

/** The verifications that are being changed right now. */
const changing = new Map<string, Promise<unknown>>();

export default defineTool({
  name: 'cambiar_a_verificado',
  description: 'Approve a pending verification (verificación): change its state to VERIFICADO.',
  readOnly: false,
  input: {
    id: uuid("The verification's id"),
    moderador_id: uuid('The id of the moderator who approves it'),
    razon: z.string().trim().min(1).max(1000).describe('The reason, for the audit'),
  },
  output: { verificacion: VERIFICACION, message: z.string() },
  async run({ id, moderador_id, razon }, backend) {
    const change = async () => {
      const before = await backend.verificacion(id);
      if (before.estado !== 'PENDIENTE') throw new Error(conflict(before));
      return backend.verify(id, moderador_id, razon);
    };
    // Calls for one id take turns, so one wins even where the backend doesn't check. Ours does, against other clients.
    const turn = (changing.get(id) ?? Promise.resolve()).then(change, change);
    changing.set(id, turn);
    const verificacion = await turn.finally(() => changing.get(id) === turn && changing.delete(id));
    return { verificacion, message: `Verification ${id} is now ${verificacion.estado}.` };
  },
  text: ({ message }) => message,
});
