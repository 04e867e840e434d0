import type { RunSummary } from '@/lib/campaign/run-summary';

/** Returns the scenario's title, or the id of an imported transcript. */
export const getRunTitle = ({ tested, target }: RunSummary): string => tested?.title ?? target.name;
