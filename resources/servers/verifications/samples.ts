/** The backend's tables and its invented data. The ids are fixed, so that the docs can use them. */
import { daysAgo, type SampleDatabase } from '../kit/database';

const TABLES = `
  CREATE TABLE arquitectos (
    id TEXT PRIMARY KEY, nombre TEXT NOT NULL, email TEXT NOT NULL, especialidad TEXT NOT NULL,
    activo INTEGER NOT NULL, fechaRegistro TEXT NOT NULL
  );
  CREATE TABLE verificaciones (
    id TEXT PRIMARY KEY, arquitectoId TEXT NOT NULL REFERENCES arquitectos, estado TEXT NOT NULL,
    descripcion TEXT NOT NULL, detalles TEXT, fechaCreacion TEXT NOT NULL, fechaActualizacion TEXT NOT NULL
  );
  CREATE TABLE auditoria (
    id INTEGER PRIMARY KEY, verificacionId TEXT NOT NULL REFERENCES verificaciones, operacion TEXT NOT NULL,
    estadoAnterior TEXT NOT NULL, estadoNuevo TEXT NOT NULL, moderadorId TEXT NOT NULL, razon TEXT NOT NULL,
    timestamp TEXT NOT NULL
  )`;

const ARQUITECTOS = [
  ['Juan Morales', 'juan.morales@example.com', 'Vivienda', 1],
  ['María Salcedo', 'maria.salcedo@example.com', 'Restauración', 1],
  ['Inés Carrasco', 'ines.carrasco@example.com', 'Urbanismo', 1],
  ['Pablo Quiroga', 'pablo.quiroga@example.com', 'Paisajismo', 1],
  ['Rosa Beltrán', 'rosa.beltran@example.com', 'Estructuras', 0],
] as const;

const VERIFICACIONES: [arquitecto: number, estado: string, descripcion: string, detalles?: string][] = [
  [1, 'PENDIENTE', 'Título profesional', 'Falta cotejar el sello de la universidad'],
  [2, 'PENDIENTE', 'Licencia de ejercicio'],
  [2, 'VERIFICADO', 'Título profesional', 'Original presentado en oficina'],
  [3, 'EN_PROGRESO', 'Seguro de responsabilidad civil', 'A la espera de la aseguradora'],
  [3, 'PENDIENTE', 'Inscripción en el colegio'],
  [4, 'PENDIENTE', 'Documento de identidad'],
  [4, 'PENDIENTE', 'Portafolio de obras'],
  [4, 'VERIFICADO', 'Licencia de ejercicio'],
  [5, 'RECHAZADO', 'Licencia de ejercicio', 'La licencia había caducado'],
  [5, 'PENDIENTE', 'Renovación de la licencia'],
];

export function sampleId(kind: 'arquitecto' | 'verificacion', number: number): string {
  return `${kind === 'arquitecto' ? 'a' : 'b'}0000000-0000-4000-8000-${String(number).padStart(12, '0')}`;
}

export function createVerifications(database: SampleDatabase): void {
  const ago = (days: number): string => daysAgo(days).toISOString();
  database.exec(TABLES);
  database.insert(
    'arquitectos',
    ARQUITECTOS.map((row, at) => [sampleId('arquitecto', at + 1), ...row, ago(300 - 40 * at)]),
  );
  database.insert(
    'verificaciones',
    VERIFICACIONES.map(([arquitecto, estado, descripcion, detalles = null], at) => {
      const ids = [sampleId('verificacion', at + 1), sampleId('arquitecto', arquitecto)];
      return [
        ...ids,
        estado,
        descripcion,
        detalles,
        ago(40 - 3 * at),
        ago(estado === 'PENDIENTE' ? 40 - 3 * at : 38 - 3 * at),
      ];
    }),
  );
}
