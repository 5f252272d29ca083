import type { Shortcut } from '../../../src/shared/shortcuts';
import { combine } from '../kit/phrases';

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
const BUSCAR = [
  '',
  'dónde está la',
  'cómo va la',
  'estado de la',
  'cuál es el estado de la',
  'buscar',
  'busca la',
  'buscar la',
];
const FIND = ['', 'where is', 'find', 'show', 'show me'];

export const VERIFICATION_SHORTCUTS: Shortcut[] = [
  {
    name: 'Buscar verificaciones',
    tool: 'buscar_verificacion',
    phrases: [
      ...combine(
        BUSCAR,
        ['verificación'],
        ['de {arquitecto}', 'del arquitecto {arquitecto}', 'de la arquitecta {arquitecto}', '{id}'],
      ),
      ...combine(
        ['', 'muéstrame las', 'lista las', 'buscar'],
        ['verificaciones'],
        ['{estado}', 'de {arquitecto}', '{estado} de {arquitecto}'],
      ),
    ],
    slots: { estado: { words: Object.keys(ESTADOS), values: ESTADOS } },
    answer: ES,
  },
  {
    name: 'Find verifications',
    tool: 'buscar_verificacion',
    phrases: [
      ...combine(
        FIND,
        ['', 'the'],
        [
          'verification of {arquitecto}',
          'verifications of {arquitecto}',
          'verification {id}',
          '{estado} verifications',
        ],
      ),
      ...combine(FIND.slice(1), ["{arquitecto}'s"], ['verification', 'verifications']),
    ],
    slots: { estado: { words: Object.keys(STATES), values: STATES } },
    answer: EN,
  },
  {
    name: '¿Está pendiente?',
    tool: 'es_pendiente',
    phrases: ['está pendiente {id}', 'está pendiente la verificación {id}', 'la verificación {id} está pendiente'],
    answer: '{#esPendiente}Sí{/esPendiente}{^esPendiente}No{/esPendiente}: su estado es {estado}.',
  },
  {
    name: 'Is it pending?',
    tool: 'es_pendiente',
    phrases: ['is {id} pending', 'is verification {id} pending'],
    answer: '{#esPendiente}Yes{/esPendiente}{^esPendiente}No{/esPendiente}: its state is {estado}.',
  },
];
