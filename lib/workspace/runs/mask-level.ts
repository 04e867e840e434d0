import type { Target } from '../../target/target';
import type { MaskLevel } from '../../trace/mask';

/**
 * How much to mask in a run that is exported or sent to a judge. A transcript masked at import is searched for
 * credentials again, since an earlier release recognised fewer kinds.
 */
export function chooseMaskLevel(target: Target, mask?: boolean): MaskLevel {
  if (mask !== undefined) return mask ? 'personal' : 'none';
  if (target.kind !== 'transcript') return 'none';
  return target.masked ? 'credentials' : 'personal';
}
