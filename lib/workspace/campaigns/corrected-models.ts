import { isDeepStrictEqual } from 'node:util';
import { omit, pick, sumBy } from 'es-toolkit';
import type { Campaign } from '../../campaign/campaign';
import type { ModelChange, ModelOrigins, ModelPlace } from '../../campaign/model-changes';
import type { CampaignSettings, CampaignTarget } from '../../campaign/settings';
import { formatEndpointLabel, type ModelEndpoint, modelEndpointSchema } from '../../models/endpoint';
import { type EndpointsByRole, modelRoleSchema } from '../../models/roles';
import { countTrialProgress, tallyRunsByTarget } from '../../store/trials';
import { InputError } from '../../support/errors';
import { formatCount } from '../../support/text';
import type { Harness } from '../../target/harness/harness';
import { formatTargetDestination, isHarnessTarget, type ModelTarget, type Target } from '../../target/target';
import { getRunnableTarget } from '../settings/isolation';
import { loadModelNamesByRole } from '../settings/roles';
import { getModelTarget, loadAvailableTargets } from '../settings/targets';
import type { Workspace } from '../workspace';

type Agent = ModelTarget | Harness;

const isAgent = (target: Target): target is Agent => target.kind === 'model' || isHarnessTarget(target);

/** `given` has the roles that the request filled by itself. The others came from the settings. */
export async function findModelOrigins(
  workspace: Workspace,
  { target, roles }: CampaignTarget,
  given: EndpointsByRole,
): Promise<ModelOrigins> {
  const saved = (await loadAvailableTargets(workspace)).filter(isAgent);
  const assigned = await loadModelNamesByRole(workspace);
  const origins: ModelOrigins = {};
  const own = saved.find(({ name }) => name === target.name);
  if (own && isAgent(target) && formatTargetDestination(own) === formatTargetDestination(target))
    origins.target = { name: own.name };
  for (const role of modelRoleSchema.options.filter((each) => roles[each])) {
    const name = given[role]
      ? saved.find((each) => each.kind === 'model' && isDeepStrictEqual(modelEndpointSchema.parse(each), given[role]))
          ?.name
      : assigned[role];
    if (name) origins[role] = { name, isAssigned: !given[role] };
  }
  return origins;
}

/** How a target is reached and paid for. None of these changes what it does. */
const CONNECTION_FIELDS = [
  ...['provider', 'baseUrl', 'region', 'project', 'headers', 'price'],
  ...['url', 'keyVariable', 'timeout', 'concurrency'],
];

function withFieldsFrom(old: Agent, current: Agent, fields: string[]): Agent {
  const keys = fields as (keyof Agent)[];
  return { ...omit(old, keys), ...pick(current, keys) } as Agent;
}

/** What a rate is a rate of. An address is no part of it, since a server can move. */
const identifyAgent = (agent: Agent): string =>
  agent.kind === 'model' ? agent.model : agent.kind === 'command' ? formatTargetDestination(agent) : agent.kind;

async function correctTarget(workspace: Workspace, campaign: Campaign, old: Agent): Promise<Agent> {
  if (!(await loadAvailableTargets(workspace)).some(({ name, kind }) => name === old.name && kind === old.kind))
    throw new InputError(`The settings no longer have "${old.name}". Add it under that name, or start a new campaign.`);
  const current = (await getRunnableTarget(workspace, old.name)) as Agent;
  const tallies = (await tallyRunsByTarget(workspace.database, campaign, old.name)).filter(
    ({ target }) => isAgent(target) && identifyAgent(target) === identifyAgent(old),
  );
  const [answered, going] = [sumBy(tallies, (each) => each.answered), sumBy(tallies, (each) => each.going)];
  if (answered + going === 0)
    return old.kind === 'model'
      ? withFieldsFrom(old, current, Object.keys(modelEndpointSchema.shape))
      : { ...current, today: old.today };
  if (identifyAgent(current) === identifyAgent(old)) return withFieldsFrom(old, current, CONNECTION_FIELDS);
  if (answered === 0) throw new InputError(`It has ${formatCount(going, 'run')} still going. Try again when none is.`);
  throw new InputError(
    `${old.name} has made ${formatCount(answered, 'run')} as ${identifyAgent(old)}, and the settings now say ${identifyAgent(current)}. ` +
      'One rate cannot describe both. Change it back to go on, or start a new campaign.',
  );
}

async function correctRoles(workspace: Workspace, { roles, origins }: CampaignTarget): Promise<EndpointsByRole> {
  const assigned = await loadModelNamesByRole(workspace);
  const corrected = { ...roles };
  for (const role of modelRoleSchema.options) {
    const origin = origins?.[role];
    if (!origin) continue;
    const name = origin.isAssigned ? assigned[role] : origin.name;
    if (name) corrected[role] = modelEndpointSchema.parse(await getModelTarget(workspace, name));
    // The proposed strategy cannot go on without its analyst.
    else if (role !== 'analyst') delete corrected[role];
  }
  return corrected;
}

function formatConnection(model: Agent | ModelEndpoint): string {
  const label = 'kind' in model ? formatTargetDestination(model) : formatEndpointLabel(model);
  return 'keyVariable' in model && model.keyVariable ? `${label} (key in ${model.keyVariable})` : label;
}

function listChanges(old: CampaignTarget, corrected: CampaignTarget, afterRuns: number): ModelChange[] {
  const format = ({ target, roles }: CampaignTarget, place: ModelPlace): string | undefined => {
    const model = place === 'target' ? isAgent(target) && target : roles[place];
    return model ? formatConnection(model) : undefined;
  };
  return (['target', ...modelRoleSchema.options] as const).flatMap((place) => {
    const [from, to] = [format(old, place), format(corrected, place)];
    return from && from !== to ? { target: old.target.name, place, from, to, afterRuns } : [];
  });
}

/**
 * The campaign's settings with its models as the workspace has them now, and a record of each change. Throws if a
 * target that has made runs would become another agent.
 */
export async function applyModelCorrections(workspace: Workspace, campaign: Campaign): Promise<CampaignSettings> {
  const { settings } = campaign;
  const { done } = await countTrialProgress(workspace.database, campaign.id);
  const [entrants, changes] = [[] as CampaignTarget[], [...(settings.modelChanges ?? [])]];
  for (const old of settings.entrants) {
    const { target, origins } = old;
    const corrected = {
      ...old,
      target: origins?.target && isAgent(target) ? await correctTarget(workspace, campaign, target) : target,
      roles: await correctRoles(workspace, old),
    };
    entrants.push(corrected);
    changes.push(...listChanges(old, corrected, done));
  }
  return { ...settings, entrants, ...(changes.length > 0 && { modelChanges: changes }) };
}
