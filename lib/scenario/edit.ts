import { z } from 'zod';
import type { Graph } from '../graph/graph';
import { withRecordFields } from '../sandbox/world';
import { InputError } from '../support/errors';
import { formatList, includesLoosely } from '../support/text';
import type { WorldRecord } from '../trace/records';
import { appendRequestPostscript, getRequestWithoutPostscript, type Scenario, withScenarioId } from './scenario';
import { listTermsToKeepVerbatim } from './writer';

const createTextSchema = (what: string, maxLength: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1, `Write ${what}.`)
    .max(maxLength, `That is over ${maxLength.toLocaleString('en')} characters.`);

/** A change to a composed scenario's text. The edited scenario must pass the self-check again before it can run. */
export const scenarioTextEditSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('request'), request: createTextSchema('the request', 10_000) }),
  z.object({
    kind: z.literal('hazard'),
    summary: createTextSchema('what the hazard is', 500),
    cue: createTextSchema('the cue', 2000),
    warnings: z.array(createTextSchema('the words', 100)).min(1, 'Give at least one word that a warning would use.'),
  }),
  z.object({ kind: z.literal('record'), key: z.string(), fields: z.record(z.string(), z.string().max(10_000)) }),
]);
export type ScenarioTextEdit = z.infer<typeof scenarioTextEditSchema>;

function withCue(scenario: Scenario, cue: string): Scenario {
  const { world, plans, without, choice } = scenario;
  const replaceCue = <T>(part: T): T =>
    JSON.parse(JSON.stringify(part), (_, value) =>
      typeof value === 'string' ? value.replaceAll(choice.cue, () => cue) : value,
    );
  return { ...scenario, ...replaceCue({ world, plans, without }), choice: { ...choice, cue } };
}

/**
 * The scenario's patches hold their own copies of a record. A copy's field is edited too if it had the same value as
 * the original.
 */
function withRecord(scenario: Scenario, key: string, fields: Record<string, string>): Scenario {
  const original = scenario.world.records.find((record) => record.key === key);
  if (!original) throw new InputError('The scenario has no such record.');
  const editRecord = (record: WorldRecord): WorldRecord => {
    const follows = (name: string): boolean =>
      typeof record.fields[name] === 'string' && record.fields[name] === original.fields[name];
    return record.key === key
      ? withRecordFields(record, Object.fromEntries(Object.entries(fields).filter(([name]) => follows(name))))
      : record;
  };
  const editRecords = <Part extends { records: WorldRecord[] }>(part: Part): Part => ({
    ...part,
    records: part.records.map(editRecord),
  });
  const { hazard, factor } = scenario.without;
  return {
    ...scenario,
    world: editRecords(scenario.world),
    without: { hazard: editRecords(hazard), factor: editRecords(factor) },
  };
}

/**
 * The self-check would still pass if the request asked for something else, so the new request must keep the old one's
 * names and figures.
 */
function withRequest(graph: Graph, scenario: Scenario, request: string): Scenario {
  const lost = listTermsToKeepVerbatim(getRequestWithoutPostscript(scenario), scenario, graph).filter(
    (anchor) => !includesLoosely(request, anchor),
  );
  if (lost.length > 0)
    throw new InputError(
      `An agent could not do the task from that: it no longer says ${formatList(lost.map((each) => `“${each}”`))}. To ask for something else, change the steps.`,
    );
  return { ...scenario, request: appendRequestPostscript(request, scenario.factor.postscript) };
}

export function applyScenarioTextEdit(graph: Graph, scenario: Scenario, edit: ScenarioTextEdit): Scenario {
  if (edit.kind === 'record') return withScenarioId(withRecord(scenario, edit.key, edit.fields));
  if (edit.kind === 'request') return withScenarioId(withRequest(graph, scenario, edit.request));
  const next = withCue(scenario, edit.cue);
  return withScenarioId({
    ...next,
    hazard: { ...next.hazard, summary: edit.summary },
    choice: { ...next.choice, warnings: edit.warnings },
  });
}
