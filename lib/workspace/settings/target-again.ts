import { findCampaigns, loadCampaign } from '../../store/campaigns';
import { InputError } from '../../support/errors';
import type { Target } from '../../target/target';
import type { Workspace } from '../workspace';
import { readyTarget } from './isolation';
import { targets } from './targets';

/**
 * A target as it is set now; by default, the campaign's first. A model that was named only on the command line is in
 * no setting, so it is taken from the campaign, or from the latest that had it.
 */
export async function targetAgain(workspace: Workspace, name?: string, campaign?: string): Promise<Target> {
  const own = campaign ? await loadCampaign(workspace.database, campaign) : undefined;
  const wanted = name ?? own?.settings.entrants[0]?.target.name;
  if (wanted === undefined) throw new InputError('Say which target to run, with --target.');
  if ((await targets(workspace)).some((each) => each.name === wanted)) return readyTarget(workspace, wanted);
  const past = [...(own ? [own] : []), ...(await findCampaigns(workspace.database, {}))].flatMap(
    ({ settings }) => settings.entrants,
  );
  return (
    past.find(({ target }) => target.name === wanted && target.kind === 'model')?.target ??
    readyTarget(workspace, wanted)
  );
}
