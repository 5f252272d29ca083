import type { SampleDatabase } from '../kit/database';
import { toolsWith } from '../kit/server';

export const defineTool = toolsWith<SampleDatabase>();
