import type { RunSummary } from '@/lib/campaign/run-summary';

/** What a run's errand was about, or an imported transcript's id. */
export const titleOf = ({ tested, target }: RunSummary): string => tested?.title ?? target.name;
