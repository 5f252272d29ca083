import type { Dialect } from '../dialect';
import { bareName } from './bare-name';
import { deepseek } from './deepseek';
import { callFence, dataFence } from './fence';
import { gemma } from './gemma';
import { granite } from './granite';
import { harmony } from './harmony';
import { hermes } from './hermes';
import { invoke } from './invoke';
import { json } from './json';
import { lfm2 } from './lfm2';
import { llama } from './llama';
import { mistral } from './mistral';
import { phi4 } from './phi4';
import { pythonic } from './pythonic';
import { qwenXml } from './qwen-xml';

/** Where several share an opener, they are tried in this order. */
export function dialectsFor(toolNames: string[]): Dialect[] {
  const marked = [invoke, hermes, qwenXml, llama, granite, lfm2, phi4, mistral, deepseek, gemma, harmony];
  return [callFence, dataFence, ...marked, pythonic, json, bareName(toolNames)];
}
