import { setImmediate } from 'node:timers/promises';
import type { Campaign } from '../../campaign/campaign';
import { planCycle } from '../../campaign/cycle';
import { Learning } from '../../campaign/learning';
import { countThrough, type Entrant, isEvolving } from '../../campaign/settings';
import type { PastTrial, Proposal } from '../../campaign/trial';
import type { Graph } from '../../graph/graph';
import { metered } from '../../models/meter';
import type { Rejected } from '../../recipe/sample';
import { prefaceOf, rewrite } from '../../scenario/writer';
import { changeCampaign } from '../../store/campaigns';
import { pastTrials } from '../../store/find-trials';
import { loadScenario } from '../../store/scenarios';
import { addTrials, type Planned, writtenAs } from '../../store/trials';
import { type CampaignMeter, meterFor, type Traffic } from '../campaigns/meter';
import { graphOf } from '../catalogues/catalogues';
import { learningOf } from '../runs/learning';
import { checkEntrant } from '../settings/config-only';
import type { Workspace } from '../workspace';

/** Runs begin after the first batch, and a crash loses no more than one. */
const BATCH = 10;

interface Planning {
  workspace: Workspace;
  campaign: Campaign;
  graph: Graph;
  meter: CampaignMeter;
  onBatch(): void;
}

/** Every target gets the same wording, or their results could not be compared. */
async function written(
  { workspace, campaign, graph }: Planning,
  { roles }: Entrant,
  planned: Planned,
): Promise<Planned> {
  if (!roles.writer || planned.scenario.stepwise) return planned;
  const scenario = await writtenAs(workspace.database, campaign.id, planned.composed);
  if (scenario) return { ...planned, scenario };
  const writing = await rewrite(graph, planned.scenario, roles.writer);
  return { ...planned, scenario: writing.scenario, preface: prefaceOf(writing) };
}

async function* given({ database }: Workspace, ids: string[]): AsyncGenerator<Proposal> {
  for (const id of ids) yield { scenario: await loadScenario(database, id), origin: 'fresh' };
}

/** Plans the rest of one target's part of a cycle. Answers with how many it still lacks, or nothing if it had to stop. */
async function planFor(
  planning: Planning,
  entrant: Entrant,
  cycle: number,
): Promise<{ lacking: number; reason?: string } | undefined> {
  const { workspace, campaign, graph, meter, onBatch } = planning;
  const { settings, version } = campaign;
  checkEntrant(workspace.home, entrant);
  const target = entrant.target.name;
  const past: PastTrial[] = [];
  for await (const trial of pastTrials(workspace.database, { campaignId: campaign.id, target })) past.push(trial);
  const learning =
    isEvolving(settings) && !settings.guard ? await learningOf(workspace, version.id, target) : new Learning();
  // What a policy stops says nothing of the target, so such a campaign learns for itself alone.
  if (settings.guard) for (const trial of past) learning.add(trial);
  let position = (past.at(-1)?.position ?? -1) + 1;
  const proposals: AsyncIterable<Proposal | Rejected> = settings.given
    ? given(workspace, settings.given.slice(position))
    : planCycle({ graph, settings, cycle, past, learning, proposer: entrant.roles.analyst });

  const [batch, rejected]: [Planned[], Rejected[]] = [[], []];
  let reason: string | undefined;
  async function store(): Promise<boolean> {
    const all = await Promise.all(batch.splice(0).map((planned) => written(planning, entrant, planned)));
    // What a writer could not word because of a halt is worded when the campaign resumes.
    const unworded = all.findIndex(({ scenario }) => entrant.roles.writer && !scenario.writer && !scenario.stepwise);
    const scenarios = meter.halt && unworded >= 0 ? all.slice(0, unworded) : all;
    const plan = {
      entrant,
      scenarios,
      rejected: rejected.splice(0).length,
      teaches: settings.strategy === 'evolve' && !settings.guard,
    };
    const goesOn = await addTrials(workspace.database, campaign, cycle, plan);
    onBatch();
    if (meter.halt) throw meter.halt;
    return goesOn;
  }
  for await (const next of proposals) {
    if ('reason' in next) reason = rejected[rejected.push(next) - 1]?.reason;
    else batch.push({ ...next, position: position++, composed: next.scenario.id });
    // A proposer's work is paid for, and so is stored at once.
    const isFull = batch.length === BATCH || batch.some(({ preface }) => preface);
    if (isFull && !(await store())) return undefined;
    await setImmediate();
  }
  return (await store()) ? { lacking: countThrough(settings, cycle) - position, reason } : undefined;
}

/** Plans a campaign's next cycle for every target, from wherever an earlier process had got to. */
export async function planNext(
  workspace: Workspace,
  campaign: Campaign,
  traffic: Traffic,
  onBatch: () => void,
): Promise<void> {
  const { id, driver, planned, settings, version } = campaign;
  const meter = meterFor(workspace, campaign, traffic);
  const planning = { workspace, campaign, graph: await graphOf(workspace, version.id), meter, onBatch };
  let note: string | null = null;
  for (const entrant of settings.entrants) {
    const left = await metered(meter, () => planFor(planning, entrant, planned + 1));
    if (!left) return;
    if (left.lacking > 0)
      note = `No more scenarios could be made, so it is ${left.lacking} short. ${left.reason ?? ''}`.trim();
  }
  await changeCampaign(
    workspace.database,
    id,
    { status: ['running', 'paused'], driver },
    { planned: planned + 1, ...(planned + 1 === settings.cycles && { note }) },
  );
}
