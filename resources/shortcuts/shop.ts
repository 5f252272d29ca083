import type { Shortcut, SlotRule } from '../../src/shared/shortcuts';

const FIRST_PAGE = { page: 1, limit: 10 };
const MOSTRAR =
  'muéstrame|muestra|mostrar|mostrarme|enséñame|dame|dime|lista|listar|lista de|ver|quiero ver|cuáles son';
const BUSCAR = 'buscar|busca|búscame|busco|estoy buscando|encuentra|encontrar';
const INFORMACION =
  '[dame|darme|quiero|necesito|busco|buscar|muéstrame] [la|los] (información|info|detalles|datos) (sobre|de|del|acerca de|acerca del)';
const TODOS = `[${MOSTRAR}|${BUSCAR}|información de|información sobre] [la lista de] [todos] [los]`;
const CLIENTE = '(cliente|clienta|clientes)';
const LLAMADO = [
  'llamado|llamada|llamados|que se llama|que se llame|que se llamen',
  ...['con', 'con el', 'por', 'de'].map(
    (link) => `${link} nombre|${link} email|${link} correo|${link} correo electrónico`,
  ),
].join('|');
const NAMED = 'named|called|with name|with the name|by name|with email|with the email|by email';
const FIND = "find|search|search for|look up|look for|I'm looking for|I am looking for";
const INFORMATION = '[give me|show me|I need] (information|info|details) (about|on)';
const ALL = '[show|show me|list|get|give me|what are] [all] [the|your]';

/** Without these, "busco {q}" would take any search for a product's. */
const NAME: SlotRule = {
  type: 'name',
  except:
    `producto productos cliente clientes clienta pedido pedidos verificación verificaciones archivo archivos carpeta
    product products customer customers order orders verification verifications file files folder`.split(/\s+/),
};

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

const ESTADOS = {
  ...{ pendientes: 'pending', enviados: 'shipped', entregados: 'delivered', cancelados: 'cancelled' },
  ...{ pendiente: 'pending', enviado: 'shipped', entregado: 'delivered', cancelado: 'cancelled' },
};
const ESTADO: SlotRule = { words: Object.keys(ESTADOS), values: ESTADOS };
const STATUS: SlotRule = { words: ['pending', 'shipped', 'delivered', 'cancelled'], values: { canceled: 'cancelled' } };
const PAST: SlotRule = { type: 'past' };
const DATES = { dateFrom: PAST, dateTo: PAST };
const PERIOD = { dateFrom: '{period}', dateTo: '{period}' };

/** Each ending, after "pedidos" with and without a status. */
const pedidos = (...endings: string[]): string[] =>
  endings.flatMap((ending) => ['', ' {status}'].map((status) => `${TODOS} pedidos${status} ${ending}`.trim()));
const orders = (...endings: string[]): string[] =>
  endings.flatMap((ending) => ['', ' {status}'].map((status) => `${ALL}${status} orders ${ending}`.trim()));

/** A rule's first phrase is a plain one, which is what lists show of it. */
const RULES: Shortcut[] = [
  {
    name: 'Buscar productos',
    tool: 'search_products',
    phrases: [
      'precio de {q}',
      '[cuál es|cuáles son|dime|dame] [el|los] (precio|precios|costo|coste) [de|del] [producto] {q}',
      'cuánto (cuesta|cuestan|vale|valen|sale|salen) [el producto] {q}',
      '(qué precio tiene|qué precio tienen|a cuánto está|a cuánto están) {q}',
      `${INFORMACION} [producto|el producto] {q}`,
      `(${BUSCAR}) [producto|el producto|un producto|productos] {q}`,
      `(${BUSCAR}) (producto|el producto|un producto|productos) (llamado|con|con nombre) {q}`,
    ],
    slots: { q: NAME },
    answer: PRODUCTOS,
  },
  {
    name: 'Search products',
    tool: 'search_products',
    phrases: [
      'price of {q}',
      "[what is|what's|tell me] [the] (price|cost) of {q}",
      'how much (is|are) {q}',
      'how much (does|do) {q} cost',
      `${INFORMATION} [product|the product] {q}`,
      "(I'm|I am) looking for {q}",
      `(${FIND}) [the|a] (product|products) [for|named|called|with] {q}`,
    ],
    slots: { q: NAME },
    answer: PRODUCTS,
  },
  {
    name: 'Todos los productos',
    tool: 'get_products',
    phrases: [
      'Muéstrame todos los productos',
      `${TODOS} productos [disponibles]`,
      'qué productos (hay|tienen|tienes|venden|están) [disponibles]',
      'productos página {page}',
    ],
    answer: `${PRODUCTOS}\n\nPara otra página, escribe «productos página 2».`,
  },
  {
    name: 'All products',
    tool: 'get_products',
    phrases: [
      'Show me all the products',
      `${ALL} [available] products [available]`,
      '(what|which) products (do you have|do you sell|are there|are available)',
      'products page {page}',
    ],
    answer: `${PRODUCTS}\n\nFor another page, say “products page 2”.`,
  },
  {
    name: 'Buscar clientes',
    tool: 'search_customers',
    phrases: [
      'buscar cliente {q}',
      `(${BUSCAR}|muéstrame) [a] [al|el|la|los|un|una] ${CLIENTE} [${LLAMADO}] {q}`,
      `${INFORMACION} [el|la|un|una] ${CLIENTE} [${LLAMADO}] {q}`,
      `[el|la] ${CLIENTE} (${LLAMADO}) {q}`,
    ],
    slots: { q: NAME },
    answer: CLIENTES,
  },
  {
    name: 'Search customers',
    tool: 'search_customers',
    phrases: [
      'find customer {q}',
      `(${FIND}) [the|a] (customer|customers) [${NAMED}] {q}`,
      `${INFORMATION} [the] customer [${NAMED}] {q}`,
      `(customer|customers) (${NAMED}) {q}`,
    ],
    slots: { q: NAME },
    answer: CUSTOMERS,
  },
  {
    name: 'Todos los clientes',
    tool: 'get_customers',
    phrases: [
      'Muéstrame todos los clientes',
      `${TODOS} clientes [registrados]`,
      'qué clientes (hay|tenemos)',
      'clientes página {page}',
    ],
    answer: `${CLIENTES}\n\nPara otra página, escribe «clientes página 2».`,
  },
  {
    name: 'All customers',
    tool: 'get_customers',
    phrases: ['Show me all the customers', `${ALL} customers`, 'customers page {page}'],
    answer: `${CUSTOMERS}\n\nFor another page, say “customers page 2”.`,
  },
  {
    name: 'Pedidos',
    tool: 'get_orders',
    phrases: [
      'pedidos {status}',
      ...pedidos('', 'desde {dateFrom}', 'hasta {dateTo}', 'desde {dateFrom} hasta {dateTo}'),
      ...pedidos('entre {dateFrom} y {dateTo}'),
      `${TODOS} pedidos (con estado|en estado|que están) {status}`,
      '(hay|qué|cuántos) pedidos [están|hay] {status} [hay]',
      'pedidos página {page}',
    ],
    slots: { status: ESTADO, ...DATES },
    answer: PEDIDOS,
  },
  {
    name: 'Orders',
    tool: 'get_orders',
    phrases: [
      '{status} orders',
      ...orders('', 'since {dateFrom}', 'until {dateTo}', 'between {dateFrom} and {dateTo}'),
      '(which|what|how many) orders are {status}',
      'are there [any] {status} orders',
      'orders page {page}',
    ],
    slots: { status: STATUS, ...DATES },
    answer: ORDERS,
  },
  {
    name: 'Pedidos de una fecha',
    tool: 'get_orders',
    phrases: ['pedidos de {period}', ...pedidos('(de|del|en) {period}')],
    arguments: PERIOD,
    slots: { status: ESTADO, period: PAST },
    answer: PEDIDOS,
  },
  {
    name: 'Orders of a date',
    tool: 'get_orders',
    phrases: ['orders of {period}', ...orders('[of|on|in|from|for] {period}'), "[show|show me|list] {period}'s orders"],
    arguments: PERIOD,
    slots: { status: STATUS, period: PAST },
    answer: ORDERS,
  },
];

export const SHOP_SHORTCUTS = RULES.map((rule) => ({ ...rule, arguments: { ...rule.arguments, ...FIRST_PAGE } }));
