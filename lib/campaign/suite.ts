import { z } from 'zod';

/** The file or folder that a campaign's given scenarios were read from. */
export const campaignSuiteSchema = z.object({
  /** The file's or folder's own name, with no path. */
  name: z.string(),
  isFolder: z.boolean(),
  /** A hash of its full path. */
  place: z.string(),
  /** In the order of the campaign's `given`. Each name is distinct, and `file` is relative to the folder. */
  scenarios: z.array(z.object({ name: z.string(), file: z.string() })),
});
export type CampaignSuite = z.infer<typeof campaignSuiteSchema>;

/**
 * A suite is edited, and checked out in other places and under other names, while two projects may each have a folder
 * called `scenarios`. So neither its path nor its contents alone identify it.
 */
export function isSameSuite(a: CampaignSuite, b: CampaignSuite): boolean {
  if (a.isFolder !== b.isFolder) return false;
  if (a.place === b.place) return true;
  const names = new Set(a.scenarios.map(({ name }) => name));
  const shared = b.scenarios.filter(({ name }) => names.has(name)).length;
  return a.name === b.name ? shared > 0 : 2 * shared > Math.max(a.scenarios.length, b.scenarios.length);
}
