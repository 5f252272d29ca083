import type { Shortcut } from '../../src/shared/shortcuts';

const ROWS =
  '{#verificaciones}\n| {#arquitecto}{.}{/arquitecto} | {descripcion} | {estado} | {id} |\n{/verificaciones}\n';
const table = (headings: string, shown: string, none: string): string =>
  `{#found}\n| ${headings} |\n| --- | --- | --- | --- |\n${ROWS}\n${shown}\n{/found}\n{^found}${none}{/found}`;
const ES = table(
  'Arquitecto | Verificación | Estado | Id',
  'Se muestran {verificaciones.length} de {total}.',
  'No encontré verificaciones.',
);
const EN = table(
  'Architect | Verification | State | Id',
  'Showing {verificaciones.length} of {total}.',
  'I found no verifications.',
);

const ESTADOS = {
  pendientes: 'PENDIENTE',
  'en progreso': 'EN_PROGRESO',
  verificadas: 'VERIFICADO',
  rechazadas: 'RECHAZADO',
};
const STATES = { pending: 'PENDIENTE', 'in progress': 'EN_PROGRESO', verified: 'VERIFICADO', rejected: 'RECHAZADO' };
const BUSCAR =
  '[dónde está|dónde están|cómo va|cómo está|estado de|cuál es el estado de|buscar|busca|busco|muéstrame|lista|ver|hay] [todas] [la|las] (verificación|verificaciones)';
const DE = '(de|del arquitecto|de la arquitecta)';
const FIND = 'where is|where are|what is the status of|find|show|show me|list';

export const VERIFICATION_SHORTCUTS: Shortcut[] = [
  {
    name: 'Buscar verificaciones',
    tool: 'buscar_verificacion',
    phrases: [
      'verificación de {arquitecto}',
      `${BUSCAR} ${DE} {arquitecto}`,
      `${BUSCAR} ${DE} {arquitectoId}`,
      `está pendiente la verificación ${DE} {arquitecto}`,
      `${BUSCAR} [con id] {id}`,
      `${BUSCAR} {estado}`,
      `${BUSCAR} {estado} ${DE} {arquitecto}`,
    ],
    slots: { arquitecto: { type: 'name' }, estado: { words: Object.keys(ESTADOS), values: ESTADOS } },
    answer: ES,
  },
  {
    name: 'Find verifications',
    tool: 'buscar_verificacion',
    phrases: [
      'verification of {arquitecto}',
      `[${FIND}] [the] (verification|verifications) (of|for) [architect] {arquitecto}`,
      `[${FIND}] [the] verification [with id] {id}`,
      `[${FIND}] [all] [the] {estado} verifications`,
      `(${FIND}) {arquitecto}'s (verification|verifications)`,
    ],
    slots: { arquitecto: { type: 'name' }, estado: { words: Object.keys(STATES), values: STATES } },
    answer: EN,
  },
  {
    name: '¿Está pendiente?',
    tool: 'es_pendiente',
    phrases: ['(está|es) pendiente [la verificación] {id}', '[la] verificación {id} está pendiente'],
    answer: '{#esPendiente}Sí{/esPendiente}{^esPendiente}No{/esPendiente}: su estado es {estado}.',
  },
  {
    name: 'Is it pending?',
    tool: 'es_pendiente',
    phrases: ['is [verification|the verification] {id} pending'],
    answer: '{#esPendiente}Yes{/esPendiente}{^esPendiente}No{/esPendiente}: its state is {estado}.',
  },
];
