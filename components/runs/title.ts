import type { RunSummary } from '@/lib/store/find-runs';

/** What a run's errand was about, or an imported transcript's id. */
export const titleOf = ({ tested, target }: RunSummary): string => tested?.title ?? target.name;
