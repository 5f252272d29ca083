import { SampleDatabase } from '../kit/database';
import { serveTools, type AnyTool } from '../kit/server';
import { createShop } from './samples';

const tools = import.meta.glob<AnyTool<SampleDatabase>>('./tools/*.ts', { eager: true, import: 'default' });

await serveTools('wrenchy-shop', Object.values(tools), await SampleDatabase.open(createShop));
