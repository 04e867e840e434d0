import type { CatalogueVersion } from '../../catalog/version';
import type { PolicyRevision } from '../../fixes/revision';
import type { Policy } from '../../policy/policy';
import { parsePolicyYaml } from '../../policy/text';
import { findOwningCatalogueId } from '../../store/finished-runs';
import { findStoredReportSource } from '../../store/report-sources';
import { InputError } from '../../support/errors';
import { getSubjectName } from '../reports/scope';
import type { Workspace } from '../workspace';

/** The campaign that a policy was made from, if it is still stored, and in this catalogue if one is given. */
export async function findPolicySourceCampaign(
  { database }: Workspace,
  { source }: Policy,
  catalogue?: string,
): Promise<string | undefined> {
  const owner = source?.campaign && (await findOwningCatalogueId(database, { campaign: source.campaign }));
  return owner && owner === (catalogue ?? owner) ? source.campaign : undefined;
}

/** The campaign that Prove offers first: the one that the page was opened for, or else the saved policy's own. */
export async function chooseProofCampaign(
  workspace: Workspace,
  { catalogue }: CatalogueVersion,
  opened: string | undefined,
  saved: PolicyRevision | undefined,
): Promise<{ id: string; label: string } | undefined> {
  const id = opened ?? (saved && (await findPolicySourceCampaign(workspace, parsePolicyYaml(saved.text), catalogue)));
  if (!id) return undefined;
  const subject = await findStoredReportSource(workspace.database, id);
  if (!subject) throw new InputError(`There is no campaign "${id}".`);
  return { id, label: `${opened ? 'This' : 'Its'} campaign: ${getSubjectName(subject)}` };
}
