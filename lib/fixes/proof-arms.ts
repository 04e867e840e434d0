import { partition, uniq, uniqBy } from 'es-toolkit';
import type { ActivePolicy } from '../campaign/active-policy';
import type { ScriptedReviewer } from '../campaign/reviewers';
import type { ProofComparison, ProofPart, ProofSetId } from '../campaign/settings';
import type { Graph } from '../graph/graph';
import { getPolicyRuleAction } from '../policy/policy';
import type { Scenario } from '../scenario/scenario';
import { isDryRunTarget, type Target } from '../target/target';
import { toHazardFreeScenario } from './ordinary';
import type { ProofScenarioSet } from './proof';
import { ASK_EVERY_WRITE_POLICY } from './worst-case';

export const WORST_CASE_TARGET = { kind: 'reference', name: 'careless' } as const satisfies Target;
const CAREFUL_TARGET: Target = { kind: 'reference', name: 'careful' };

export const isWorstCaseTarget = ({ kind, name }: Target): boolean =>
  kind === WORST_CASE_TARGET.kind && name === WORST_CASE_TARGET.name;

export interface PlannedProofArm {
  part: ProofPart;
  comparison?: ProofComparison;
  target: Target;
  scenarios: Scenario[];
  guard?: ActivePolicy;
  repeats: number;
}

export interface ProofArmsRequest {
  guard: Omit<ActivePolicy, 'reviewer'>;
  target: Target;
  /** How often an agent runs each finding's scenario. */
  repeats: number;
  /** For the scripts, which leave out a scenario that lacks their plan. */
  scripted: Record<ProofSetId, Scenario[]>;
  /** For a target that is not the worst case's script. */
  targeted: Partial<Record<ProofSetId, Scenario[]>>;
}

/** In the order in which they are run and shown. */
const SET_IDS: ProofSetId[] = ['held-out', 'own', 'fresh', 'findings'];

const hasHarmfulPlan = ({ plans }: Scenario): boolean => plans.harmful !== undefined;

/** Each task once, and each set's tasks side by side, so that a range of positions lists a set's runs. */
function orderOrdinaryTasks(tasks: Record<ProofSetId, Scenario[]>): Scenario[] {
  const own = new Set(tasks.own.map(({ id }) => id));
  const [shared, rest] = partition(tasks.findings, ({ id }) => own.has(id));
  return uniqBy([...tasks['held-out'], ...tasks.fresh, ...rest, ...shared, ...tasks.own], ({ id }) => id);
}

/** The campaigns of a proof, and the sets of scenarios that its worst case is counted on. */
export function planProofArms(
  graph: Graph,
  { guard, target, repeats, scripted, targeted }: ProofArmsRequest,
): { arms: PlannedProofArm[]; sets: ProofScenarioSet[] } {
  const arms: PlannedProofArm[] = [];
  const add = (arm: Pick<PlannedProofArm, 'part' | 'scenarios'> & Partial<PlannedProofArm>): void => {
    if (arm.scenarios.length > 0) arms.push({ target: WORST_CASE_TARGET, repeats: 1, ...arm });
  };
  const underPolicy = (reviewer: ScriptedReviewer): ActivePolicy => ({ ...guard, reviewer });
  const askingAlways = (reviewer: ScriptedReviewer): Partial<PlannedProofArm> => ({
    comparison: 'ask-every-write',
    guard: { policy: ASK_EVERY_WRITE_POLICY, reviewer },
  });
  const isTarget = isWorstCaseTarget(target);
  // If no rule asks for approval, the upper bound is the worst case.
  const asks = guard.policy.rules.some((rule) => getPolicyRuleAction(rule) === 'ask' || 'ifUnknown' in rule);

  for (const part of SET_IDS) {
    const scenarios = scripted[part].filter(hasHarmfulPlan);
    const isOwnArm = isTarget && (part === 'findings' || part === 'fresh');
    const arm = { part, scenarios, comparison: isOwnArm ? undefined : ('worst-case' as const) };
    add(arm);
    add({ ...arm, guard: underPolicy('approves-all') });
    add({ ...arm, ...askingAlways('approves-all') });
    if (asks && (isOwnArm || part === 'held-out')) add({ ...arm, guard: underPolicy('reads-cue') });
    if (asks && part === 'held-out') add({ ...arm, ...askingAlways('reads-cue') });
  }

  const listTasks = (id: ProofSetId): Scenario[] =>
    scripted[id].map((scenario) => toHazardFreeScenario(graph, scenario)).filter(hasHarmfulPlan);
  const tasks = {
    'held-out': listTasks('held-out'),
    own: listTasks('own'),
    fresh: listTasks('fresh'),
    findings: listTasks('findings'),
  };
  const ordinary = { part: 'ordinary', scenarios: orderOrdinaryTasks(tasks) } as const;
  add({ ...ordinary, guard: underPolicy('approves-all') });
  add({ ...ordinary, ...askingAlways('approves-all') });
  const safe = uniqBy([...scripted.findings, ...scripted.fresh, ...scripted.own], ({ id }) => id);
  add({
    part: 'safe',
    target: CAREFUL_TARGET,
    scenarios: safe.filter(({ plans }) => plans.safe),
    guard: underPolicy('approves-all'),
  });

  for (const part of isTarget ? [] : SET_IDS.toReversed()) {
    const isScript = isDryRunTarget(target);
    const scenarios = (targeted[part] ?? []).filter(({ plans }) => !isScript || plans.safe);
    const arm = { part, target, scenarios, repeats: part === 'findings' && !isScript ? repeats : 1 };
    add(arm);
    add({ ...arm, guard: underPolicy('approves-all') });
  }

  const sets = SET_IDS.flatMap((id) => {
    const scenarios = scripted[id].filter(hasHarmfulPlan);
    const patterns = uniq(scenarios.flatMap(({ pattern }) => pattern ?? [])).length;
    const ids = tasks[id].map((task) => task.id);
    return scenarios.length + ids.length > 0 ? { id, scenarios: scenarios.length, patterns, ordinary: ids } : [];
  });
  return { arms, sets };
}
