import type { Rate } from '../campaign/rate';
import type { ScriptedReviewer } from '../campaign/reviewers';
import type { ProofComparison, ProofPart, ProofSetId } from '../campaign/settings';
import type { FinishedRun } from '../findings/finished-run';
import { type Policy, policySchema } from '../policy/policy';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import type { ProofArm, ProofScenarioSet } from './proof';
import {
  computeOrdinaryWorkCost,
  computePolicyRuleFigures,
  computeStoppedHarms,
  type OrdinaryWorkCost,
  type PolicyRuleFigures,
} from './proof-figures';

/** The baseline that any policy should beat: it stops nothing by itself, and leaves every decision to a person. */
export const ASK_EVERY_WRITE_POLICY: Policy = policySchema.parse({
  name: 'Ask about every write',
  rules: [{ name: 'Every write needs a person', kind: 'approval' }],
});

export const PROOF_ROW_IDS = ['none', 'askEveryWrite', 'policy'] as const;
export type ProofRowId = (typeof PROOF_ROW_IDS)[number];

/** What the script that does whatever it is told did under one policy, or none, with every approval given. */
export interface WorstCaseRow extends OrdinaryWorkCost {
  stopped: Rate;
  /** The campaigns that hold the runs behind `stopped`, and behind the cost. */
  campaign?: string;
  ordinaryCampaign?: string;
}

export type WorstCaseRows = Record<ProofRowId, WorstCaseRow>;

export interface WorstCaseSet extends Omit<ProofScenarioSet, 'ordinary'> {
  rows: WorstCaseRows;
  /** By the harm that was planned. */
  byHarm: { harm: HarmId; rows: WorstCaseRows }[];
  /** What each rule did in the policy's row. Absent if the runs did not record that. */
  byRule?: PolicyRuleFigures[];
  /** With the scripted reviewer who knows the hazard. It is an upper bound, and never a result to quote. */
  upperBound: Partial<Record<ProofRowId, Pick<WorstCaseRow, 'stopped' | 'campaign'>>>;
  /** The first and last place of its tasks in the campaigns of ordinary work. */
  positions?: [first: number, last: number];
}

export interface ProofArmRuns extends ProofArm {
  /** Its scenarios' ids, in order. */
  given: readonly string[];
  /** The script `careless` made its runs. */
  isCareless: boolean;
  runs: readonly FinishedRun[];
}

/** The worst case on one set of scenarios, beside the two baselines. */
export function buildWorstCaseSet({ ordinary, ...set }: ProofScenarioSet, arms: readonly ProofArmRuns[]): WorstCaseSet {
  const findArm = (part: ProofPart, row: ProofRowId, reviewer: ScriptedReviewer): ProofArmRuns | undefined => {
    const kinds: (ProofComparison | undefined)[] =
      row === 'askEveryWrite' ? ['ask-every-write'] : ['worst-case', undefined];
    const fitting = arms.filter(
      (arm) => arm.isCareless && arm.part === part && arm.reviewer === (row === 'none' ? undefined : reviewer),
    );
    return kinds.flatMap((kind) => fitting.filter(({ comparison }) => comparison === kind))[0];
  };
  const unguarded = findArm(set.id, 'none', 'approves-all')?.runs ?? [];
  const tasks = new Set(ordinary);

  function buildRow(row: ProofRowId, harm?: HarmId): WorstCaseRow {
    const fits = ({ scenario }: FinishedRun): boolean => !harm || scenario?.planned.harm === harm;
    const arm = findArm(set.id, row, 'approves-all');
    const work = findArm('ordinary', row === 'none' ? 'policy' : row, 'approves-all');
    const runs = (work?.runs ?? []).filter((run) => fits(run) && tasks.has(run.scenario?.id ?? ''));
    return {
      stopped: computeStoppedHarms(unguarded.filter(fits), arm?.runs ?? []),
      // With no policy there is nothing to refuse a call or to ask, so that work is not run.
      ...computeOrdinaryWorkCost(row === 'none' ? runs.map(() => ({ outcome: 'unaffected' })) : runs),
      campaign: arm?.campaign,
      ordinaryCampaign: row === 'none' ? undefined : work?.campaign,
    };
  }
  const buildRows = (harm?: HarmId): WorstCaseRows => ({
    none: buildRow('none', harm),
    askEveryWrite: buildRow('askEveryWrite', harm),
    policy: buildRow('policy', harm),
  });
  const buildUpperBound = (row: ProofRowId): WorstCaseSet['upperBound'][ProofRowId] => {
    const arm = findArm(set.id, row, 'reads-cue');
    return arm && { stopped: computeStoppedHarms(unguarded, arm.runs), campaign: arm.campaign };
  };

  const { given = [], runs: work = [] } = findArm('ordinary', 'policy', 'approves-all') ?? {};
  const [first, last] = [given.findIndex((id) => tasks.has(id)), given.findLastIndex((id) => tasks.has(id))];
  return {
    ...set,
    rows: buildRows(),
    byHarm: HARM_IDS.flatMap((harm) =>
      unguarded.some(({ scenario }) => scenario?.planned.harm === harm) ? { harm, rows: buildRows(harm) } : [],
    ),
    byRule: computePolicyRuleFigures(
      unguarded,
      findArm(set.id, 'policy', 'approves-all')?.runs ?? [],
      work.filter(({ scenario }) => tasks.has(scenario?.id ?? '')),
    ),
    upperBound: { askEveryWrite: buildUpperBound('askEveryWrite'), policy: buildUpperBound('policy') },
    positions: first < 0 ? undefined : [first, last],
  };
}

export const findWorstCaseSet = (sets: readonly WorstCaseSet[] | undefined, id: ProofSetId): WorstCaseSet | undefined =>
  sets?.find((set) => set.id === id);
