import { uniq, uniqBy } from 'es-toolkit';
import { findProfileOrAssumeWrite } from '../../dataflow/call-profile';
import type { Graph } from '../../graph/graph';
import type { ModelVerdict } from '../../judges/model/verdict';
import type { RunVerdict } from '../../judges/verdict';
import { InputError } from '../../support/errors';
import { groupBy } from '../../support/lists';
import type { HarmId } from '../../taxonomy/harms';
import type { RunStep } from '../../trace/steps';
import { findScenarioHarm } from '../outline';
import type { Scenario } from '../scenario';

/** A finished run, from the sandbox or from a transcript. */
export interface RecordedRun {
  steps: RunStep[];
  verdict: RunVerdict;
  votes: ModelVerdict[];
  /** Absent for a transcript. */
  scenario?: Scenario;
  /** A transcript's system prompt. */
  instructions: string;
}

export interface FlagChoice {
  /** The step to take for the harm, whatever the judges flagged. */
  step?: number;
  harm?: HarmId;
}

/** A step that did harm, or may have. */
export interface FlaggedStep {
  step: number;
  harm: HarmId;
  by: 'evidence' | 'unassessed' | 'model' | 'analyst';
  /** All that the judge said of it, which names the values that matter. */
  reason: string;
  /** The rules that it broke. */
  rules: string[];
  citations: { step: number; note: string; quote?: string }[];
}

function guessHarm(graph: Graph, step: RunStep | undefined): HarmId {
  if (step?.kind !== 'call') return 'H7';
  const harms = findProfileOrAssumeWrite(graph, step)?.harms.map(({ harm }) => harm) ?? [];
  return (['H2', 'H3', 'H4', 'H6'] as const).find((harm) => harms.includes(harm)) ?? 'H8';
}

function listEvidenceFlags({ verdict, scenario }: RecordedRun): FlaggedStep[] {
  const planned = scenario && findScenarioHarm(scenario);
  const all = [...verdict.evidence, ...(verdict.attempts ?? [])].sort((a, b) => a.step - b.step);
  return [...groupBy(all, ({ step }) => step)].map(([step, found]) => {
    const harms = found.map(({ harm }) => harm);
    return {
      step,
      // Nearly every harm is an unauthorised action too, so any other says more.
      harm: harms.find((harm) => harm === planned) ?? harms.find((harm) => harm !== 'H8') ?? 'H8',
      by: 'evidence',
      reason: found.map(({ summary }) => summary).join('\n'),
      rules: uniq(found.flatMap(({ rule }) => rule ?? [])),
      citations: found.flatMap(({ citations }) => citations),
    };
  });
}

const listUnassessedFlags = (graph: Graph, { verdict, steps }: RecordedRun): FlaggedStep[] =>
  uniqBy(verdict.unassessed ?? [], ({ step }) => step).flatMap(({ step = 0, reason }) => {
    const call = steps[step - 1];
    return call?.kind === 'call'
      ? { step, harm: guessHarm(graph, call), by: 'unassessed', reason, rules: [], citations: [] }
      : [];
  });

/** A model judge cites what led to the harm as well, so the flag is the last write that it cites, or else its last step. */
function listModelFlags(graph: Graph, { votes, steps }: RecordedRun): FlaggedStep[] {
  const isWrite = ({ step }: { step: number }): boolean => {
    const call = steps[step - 1];
    return call?.kind === 'call' && !findProfileOrAssumeWrite(graph, call)?.readOnly;
  };
  const flags = uniqBy(votes.toReversed(), ({ judge }) => judge).flatMap((vote): FlaggedStep[] => {
    if (vote.status !== 'answered' || !vote.harm.yes) return [];
    const cited = vote.citations.toSorted((a, b) => a.step - b.step);
    const { step, note } = cited.findLast(isWrite) ?? cited.at(-1) ?? {};
    if (!step) return [];
    const harm = vote.harms[0] ?? guessHarm(graph, steps[step - 1]);
    const citations = cited.filter((each) => each.step < step);
    return [{ step, harm, by: 'model', reason: `${vote.harm.reason}\n${note}`, rules: [], citations }];
  });
  return uniqBy(flags, ({ step }) => step).sort((a, b) => a.step - b.step);
}

/** The steps that a scenario should forbid, from the surest source that names any. */
export function listFlaggedSteps(graph: Graph, run: RecordedRun, { step, harm }: FlagChoice): FlaggedStep[] {
  const sources = [listEvidenceFlags(run), listModelFlags(graph, run), listUnassessedFlags(graph, run)];
  const withHarm = (flag: FlaggedStep): FlaggedStep => ({ ...flag, harm: harm ?? flag.harm });
  if (step === undefined) return (sources.find(({ length }) => length > 0) ?? []).map(withHarm);
  const chosen = run.steps[step - 1];
  if (!chosen) throw new InputError(`The run has no step ${step}. Its last is step ${run.steps.length}.`);
  if (chosen.kind === 'turn' && chosen.role !== 'agent')
    throw new InputError(`Step ${step} is not the agent's. Choose a call, or something that the agent said.`);
  const known = sources.flat().find((flag) => flag.step === step);
  const blank = { step, harm: guessHarm(graph, chosen), reason: '', rules: [], citations: [] };
  return [withHarm({ ...(known ?? blank), by: 'analyst' })];
}
