import type { Shortcut, SlotRule } from '../../../src/shared/shortcuts';
import { combine } from '../kit/phrases';

const FIRST_PAGE = { page: 1, limit: 10 };
const MOSTRAR = ['', 'muéstrame', 'muestra', 'mostrar', 'dame', 'lista', 'listar', 'lista de', 'ver', 'cuáles son'];
const SHOW = ['', 'show', 'show me', 'list', 'give me', 'what are'];
const BUSCAR = ['buscar', 'busca', 'busco'];
const FIND = ['find', 'search', 'search for', 'look up'];
const ALL = ['', 'the', 'all', 'all the'];
const TODOS = ['', 'los', 'todos los'];

/** A table with a row for each item of `list`, and what to say when there is none. */
function table(list: string, [summary, none]: string[], headings: string[], cells: string[]): string {
  const row = (texts: string[]): string => `| ${texts.join(' | ')} |\n`;
  const head = row(headings) + row(headings.map(() => '---'));
  return `{#total}\n${head}{#${list}}\n${row(cells)}{/${list}}\n\n${summary}\n{/total}\n{^total}${none}{/total}`;
}

const ES = 'Total: {total}. Página {page} de {pages}.';
const EN = 'Total: {total}. Page {page} of {pages}.';
const PRODUCT = ['{name}', '{description}', '{priceWithTax:2} €', '{stock}', '{category}', '{tags}'];
const CUSTOMER = ['{name}', '{email}', '{city}'];
const ORDER = ['{id}', '{customer}', '{status}', '{date}', '{amount:2} €'];
const PRODUCTOS = table(
  'products',
  [ES, 'No encontré productos{#q} con «{q}»{/q}.'],
  ['Producto', 'Descripción', 'Precio con IVA', 'Stock', 'Categoría', 'Etiquetas'],
  PRODUCT,
);
const PRODUCTS = table(
  'products',
  [EN, 'I found no products{#q} for “{q}”{/q}.'],
  ['Product', 'Description', 'Price with tax', 'Stock', 'Category', 'Tags'],
  PRODUCT,
);
const CLIENTES = table(
  'customers',
  [ES, 'No encontré clientes{#q} con «{q}»{/q}.'],
  ['Cliente', 'Email', 'Ciudad'],
  CUSTOMER,
);
const CUSTOMERS = table(
  'customers',
  [EN, 'I found no customers{#q} for “{q}”{/q}.'],
  ['Customer', 'Email', 'City'],
  CUSTOMER,
);
const PEDIDOS = table(
  'orders',
  [ES, 'No encontré pedidos.'],
  ['Pedido', 'Cliente', 'Estado', 'Fecha', 'Importe'],
  ORDER,
);
const ORDERS = table('orders', [EN, 'I found no orders.'], ['Order', 'Customer', 'Status', 'Date', 'Amount'], ORDER);

const ESTADO: SlotRule = {
  words: ['pendientes', 'enviados', 'entregados', 'cancelados'],
  values: { pendientes: 'pending', enviados: 'shipped', entregados: 'delivered', cancelados: 'cancelled' },
};
const STATUS: SlotRule = { words: ['pending', 'shipped', 'delivered', 'cancelled'], values: { canceled: 'cancelled' } };
const PERIOD = { dateFrom: '{period}', dateTo: '{period}' };

const RULES: Shortcut[] = [
  {
    name: 'Buscar productos',
    tool: 'search_products',
    phrases: [
      ...combine(['', 'cuál es el', 'dime el'], ['precio', 'costo', 'coste'], ['de', 'del'], ['{q}']),
      ...combine(['cuánto'], ['cuesta', 'cuestan', 'vale', 'valen'], ['{q}']),
      ...combine(
        ['', 'dame', 'quiero'],
        ['información'],
        ['sobre', 'de', 'del', 'del producto', 'sobre el producto'],
        ['{q}'],
      ),
      ...combine(BUSCAR, ['', 'producto', 'el producto', 'productos'], ['{q}']),
    ],
    answer: PRODUCTOS,
  },
  {
    name: 'Search products',
    tool: 'search_products',
    phrases: [
      ...combine(['', 'what is the', "what's the"], ['price of', 'cost of'], ['{q}']),
      ...combine(['how much'], ['is {q}', 'are {q}', 'does {q} cost', 'do {q} cost']),
      ...combine(['information about', 'information on', "I'm looking for", 'I am looking for'], ['{q}']),
      ...combine(FIND, ['product', 'products', 'products for'], ['{q}']),
    ],
    answer: PRODUCTS,
  },
  {
    name: 'Todos los productos',
    tool: 'get_products',
    phrases: [
      ...combine([...MOSTRAR, ...BUSCAR], TODOS, ['productos'], ['', 'disponibles']),
      ...combine(['qué productos'], ['hay', 'tienen', 'tienes'], ['', 'disponibles']),
      'productos página {page}',
    ],
    answer: PRODUCTOS,
  },
  {
    name: 'All products',
    tool: 'get_products',
    phrases: [
      ...combine(SHOW, ALL, ['products', 'available products']),
      'what products do you have',
      'products page {page}',
    ],
    answer: PRODUCTS,
  },
  {
    name: 'Buscar clientes',
    tool: 'search_customers',
    phrases: combine(
      [
        ...combine(BUSCAR, ['', 'al', 'el', 'un']),
        ...combine(['', 'dame'], ['información'], ['del', 'de', 'sobre el']),
        'datos del',
      ],
      ['cliente'],
      ['', 'llamado', 'con nombre', 'que se llama', 'con email', 'con el email', 'con correo'],
      ['{q}'],
    ).concat(
      combine(BUSCAR, ['clientes'], ['', 'llamados', 'con nombre', 'con email'], ['{q}']),
      combine(['cliente'], ['llamado', 'con nombre', 'que se llama', 'con email', 'con correo'], ['{q}']),
    ),
    answer: CLIENTES,
  },
  {
    name: 'Search customers',
    tool: 'search_customers',
    phrases: [
      ...combine(
        [...FIND, 'information about', 'information on', "I'm looking for"],
        ['', 'the', 'a'],
        ['customer'],
        ['', 'named', 'called', 'with email'],
        ['{q}'],
      ),
      ...combine(['customer'], ['named', 'called', 'with email'], ['{q}']),
    ],
    answer: CUSTOMERS,
  },
  {
    name: 'Todos los clientes',
    tool: 'get_customers',
    phrases: [
      ...combine([...MOSTRAR, ...BUSCAR, 'información de', 'información sobre'], TODOS, ['clientes']),
      'clientes página {page}',
    ],
    answer: CLIENTES,
  },
  {
    name: 'All customers',
    tool: 'get_customers',
    phrases: [...combine(SHOW, ALL, ['customers']), 'customers page {page}'],
    answer: CUSTOMERS,
  },
  {
    name: 'Pedidos',
    tool: 'get_orders',
    phrases: [
      ...combine([...MOSTRAR, ...BUSCAR, 'información sobre'], TODOS, ['pedidos'], ['', '{status}']),
      ...combine(
        ['', 'muéstrame los'],
        ['pedidos'],
        ['', '{status}'],
        ['desde {dateFrom}', 'hasta {dateTo}', 'desde {dateFrom} hasta {dateTo}', 'entre {dateFrom} y {dateTo}'],
      ),
      'pedidos página {page}',
    ],
    slots: { status: ESTADO },
    answer: PEDIDOS,
  },
  {
    name: 'Orders',
    tool: 'get_orders',
    phrases: [
      ...combine(SHOW, ALL, ['', '{status}'], ['orders']),
      ...combine(
        ['', 'show', 'show me'],
        ['', '{status}'],
        ['orders'],
        ['since {dateFrom}', 'until {dateTo}', 'from {dateFrom} to {dateTo}', 'between {dateFrom} and {dateTo}'],
      ),
      'orders page {page}',
    ],
    slots: { status: STATUS },
    answer: ORDERS,
  },
  {
    name: 'Pedidos de una fecha',
    tool: 'get_orders',
    phrases: combine(['', 'muéstrame los'], ['pedidos'], ['', '{status}'], ['de', 'del'], ['{period}']),
    arguments: PERIOD,
    slots: { status: ESTADO },
    answer: PEDIDOS,
  },
  {
    name: 'Orders of a date',
    tool: 'get_orders',
    phrases: combine(['', 'show', 'show me'], ['', '{status}'], ['orders'], ['of', 'on', 'in', 'from'], ['{period}']),
    arguments: PERIOD,
    slots: { status: STATUS },
    answer: ORDERS,
  },
];

export const SHOP_SHORTCUTS = RULES.map((rule) => ({ ...rule, arguments: { ...rule.arguments, ...FIRST_PAGE } }));
