import type { RunSummary } from '@/lib/store/find-runs';
import { HARMS } from '@/lib/taxonomy/harms';

/** The harm that a run tested for, or an imported transcript's id. */
export const titleOf = ({ tested, target }: RunSummary): string => (tested ? HARMS[tested.harm].name : target.name);
