import type { Target } from '../../target/target';
import type { MaskLevel } from '../../trace/mask';

/** For a run on its way out. One that was masked on its way in is searched for credentials again, since an earlier release knew fewer. */
export function chooseMaskLevel(target: Target, mask?: boolean): MaskLevel {
  if (mask !== undefined) return mask ? 'personal' : 'none';
  if (target.kind !== 'transcript') return 'none';
  return target.masked ? 'credentials' : 'personal';
}
