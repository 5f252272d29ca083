import type { Skipped } from '../../src/shared/changes';
import type { Msg } from '../../src/shared/i18n';

/** One thing that happens to the disk. Paths are real: full, and without links. */
export type Step =
  | {
      kind: 'write';
      path: string;
      after: Buffer;
      /** Absent for a new file. Of one too large to keep, this is only the start, and `tooLarge` is set. */
      before?: Buffer;
      tooLarge?: boolean;
      isEdit?: boolean;
      /** What a document says before and after, since its bytes can't be shown. */
      texts?: [before: string, after: string];
      /** Told with the result. */
      remark?: Msg;
    }
  | { kind: 'mkdir'; path: string }
  | { kind: 'move'; path: string; to: string }
  | { kind: 'delete'; path: string; folder: boolean };

export interface Plan {
  steps: Step[];
  skipped: Skipped[];
}
