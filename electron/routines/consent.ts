import type { ToolPart } from '../../src/shared/chat';
import type { Routine } from '../../src/shared/routines';

/** A routine's leave covers only changes to files that Wrenchy has previewed and can undo. */
export function mayMake({ mayChange }: Routine, { status }: ToolPart): boolean {
  const preview = 'preview' in status ? status.preview : undefined;
  return mayChange && !!preview?.undoable && preview.steps.length > 0 && !preview.private && !preview.caution;
}
