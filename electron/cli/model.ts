import type { ModelRef } from '../../src/shared/models';
import type { Services } from '../services';

export function modelFor({ models }: Services, name: string | undefined): Promise<ModelRef> {
  return models.forCommand(name);
}
