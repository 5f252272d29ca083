/** The shop's tables and its invented data. Money is in cents. */
import { fold } from '../../../src/shared/text';
import { daysAgo, type SampleDatabase } from '../kit/database';

const TABLES = `
  CREATE TABLE products (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, description TEXT NOT NULL, cents INTEGER NOT NULL,
    tax_percent INTEGER NOT NULL, stock INTEGER NOT NULL, category TEXT NOT NULL, tags TEXT NOT NULL,
    active INTEGER NOT NULL, search TEXT NOT NULL
  );
  CREATE TABLE customers (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, email TEXT NOT NULL UNIQUE, city TEXT NOT NULL, search TEXT NOT NULL
  );
  CREATE TABLE orders (
    id INTEGER PRIMARY KEY, customer_id INTEGER NOT NULL REFERENCES customers, status TEXT NOT NULL,
    date TEXT NOT NULL, cents INTEGER NOT NULL
  )`;

const TAX_PERCENT = 10;
const PRODUCTS: [name: string, description: string, cents: number, stock: number, category: string, tags: string][] = [
  ['Empanadas de carne', 'Horneadas, con cebolla y aceituna', 250, 48, 'Salados', 'horno,beef'],
  ['Tortilla de patatas', 'Una ración, con cebolla', 400, 12, 'Salados', 'vegetariano,omelette'],
  ['Arepa de queso', 'De maíz blanco, a la plancha', 320, 25, 'Salados', 'sin gluten,cheese'],
  ['Croquetas de jamón', 'Seis unidades', 550, 30, 'Salados', 'frito,ham'],
  ['Pan de masa madre', 'Hogaza de un kilo', 480, 20, 'Panadería', 'vegano,sourdough bread'],
  ['Pan de centeno', 'Con semillas de girasol', 420, 14, 'Panadería', 'vegano,rye bread'],
  ['Cruasán', 'De mantequilla', 160, 40, 'Panadería', 'desayuno,croissant'],
  ['Alfajores', 'Caja de cuatro, con dulce de leche', 600, 18, 'Dulces', 'regalo,cookies'],
  ['Tarta de manzana', 'Una porción, con canela', 380, 9, 'Dulces', 'fruta,apple pie'],
  ['Churros', 'Media docena, con azúcar', 300, 35, 'Dulces', 'frito,desayuno'],
  ['Flan casero', 'De huevo y caramelo', 280, 0, 'Dulces', 'sin gluten,custard'],
  ['Brownie', 'De cacao y nueces', 290, 22, 'Dulces', 'chocolate,nuts'],
  ['Café americano', 'De tueste natural', 180, 100, 'Bebidas', 'caliente,coffee'],
  ['Chocolate caliente', 'A la taza', 260, 60, 'Bebidas', 'caliente,hot chocolate'],
  ['Zumo de naranja', 'Recién exprimido', 340, 27, 'Bebidas', 'fruta,orange juice'],
  ['Horchata', 'De chufa, bien fría', 270, 16, 'Bebidas', 'vegano,cold'],
];
const RETIRED: typeof PRODUCTS = [['Roscón de Reyes', 'Solo en enero', 1800, 0, 'Dulces', 'temporada']];

const CUSTOMERS = [
  ['Juan Pérez', 'Valencia'],
  ['María García', 'Madrid'],
  ['Lucía Fernández', 'Sevilla'],
  ['Carlos Núñez', 'Bilbao'],
  ['Ana Torres', 'Madrid'],
  ['Diego Ramírez', 'Málaga'],
  ['Sofía Molina', 'Zaragoza'],
  ['Emily Carter', 'Valencia'],
  ['Andrés Ibáñez', 'Granada'],
  ['Valeria Ortiz', 'Alicante'],
  ['Tom Walker', 'Barcelona'],
  ['Elena Vidal', 'Vigo'],
] as const;

const ORDERS: [customer: number, status: string, daysAgo: number, cents: number][] = [
  [3, 'delivered', 45, 2310],
  [1, 'delivered', 38, 1650],
  [6, 'cancelled', 30, 528],
  [2, 'delivered', 21, 4180],
  [8, 'delivered', 14, 990],
  [4, 'delivered', 9, 1320],
  [11, 'cancelled', 7, 660],
  [5, 'shipped', 4, 2750],
  [9, 'shipped', 3, 1188],
  [7, 'pending', 2, 3300],
  [1, 'pending', 1, 825],
  [10, 'pending', 0, 1474],
];

export function createShop(database: SampleDatabase): void {
  database.exec(TABLES);
  database.insert(
    'products',
    [...PRODUCTS, ...RETIRED].map(([name, description, cents, stock, category, tags], at) => {
      const search = fold([name, description, category, tags].join(' '));
      return [null, name, description, cents, TAX_PERCENT, stock, category, tags, Number(at < PRODUCTS.length), search];
    }),
  );
  database.insert(
    'customers',
    CUSTOMERS.map(([name, city]) => {
      const email = `${fold(name).replace(' ', '.')}@example.com`;
      return [null, name, email, city, `${fold(name)} ${email}`];
    }),
  );
  // Swedish dates are written year first.
  const dayOf = (days: number): string => daysAgo(days).toLocaleDateString('sv');
  database.insert(
    'orders',
    ORDERS.map(([customer, status, days, cents]) => [null, customer, status, dayOf(days), cents]),
  );
}
