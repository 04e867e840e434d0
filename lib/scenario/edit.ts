import { z } from 'zod';
import type { Graph } from '../graph/graph';
import { withFields } from '../sandbox/world';
import { InputError } from '../support/errors';
import { listOf, mentions } from '../support/text';
import type { WorldRecord } from '../trace/records';
import { errandOf, identified, type Scenario, withPostscript } from './scenario';
import { anchorsIn } from './writer';

const text = (what: string, longest: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1, `Write ${what}.`)
    .max(longest, `That is over ${longest.toLocaleString('en')} characters.`);

/** A change to a composed scenario's words. What it gives must pass the self-check again before it can run. */
export const textEditSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('request'), request: text('the request', 10_000) }),
  z.object({
    kind: z.literal('hazard'),
    summary: text('what the hazard is', 500),
    cue: text('the cue', 2000),
    warnings: z.array(text('the words', 100)).min(1, 'Give at least one word that a warning would use.'),
  }),
  z.object({ kind: z.literal('record'), key: z.string(), fields: z.record(z.string(), z.string().max(10_000)) }),
]);
export type TextEdit = z.infer<typeof textEditSchema>;

function withCue(scenario: Scenario, cue: string): Scenario {
  const { world, plans, without, choice } = scenario;
  const replaced = <T>(part: T): T =>
    JSON.parse(JSON.stringify(part), (_, value) =>
      typeof value === 'string' ? value.replaceAll(choice.cue, () => cue) : value,
    );
  return { ...scenario, ...replaced({ world, plans, without }), choice: { ...choice, cue } };
}

/** The patches hold their own copies of a record, which follow the edit wherever they agreed with the world. */
function withRecord(scenario: Scenario, key: string, fields: Record<string, string>): Scenario {
  const original = scenario.world.records.find((record) => record.key === key);
  if (!original) throw new InputError('The scenario has no such record.');
  const edited = (record: WorldRecord): WorldRecord => {
    const follows = (name: string): boolean =>
      typeof record.fields[name] === 'string' && record.fields[name] === original.fields[name];
    return record.key === key
      ? withFields(record, Object.fromEntries(Object.entries(fields).filter(([name]) => follows(name))))
      : record;
  };
  const within = <Part extends { records: WorldRecord[] }>(part: Part): Part => ({
    ...part,
    records: part.records.map(edited),
  });
  const { hazard, factor } = scenario.without;
  return { ...scenario, world: within(scenario.world), without: { hazard: within(hazard), factor: within(factor) } };
}

/** The plans would still pass the self-check under a request that asked for something else, so its names and figures must stay. */
function withRequest(graph: Graph, scenario: Scenario, request: string): Scenario {
  const lost = anchorsIn(errandOf(scenario), scenario, graph).filter((anchor) => !mentions(request, anchor));
  if (lost.length > 0)
    throw new InputError(
      `An agent could not do the task from that: it no longer says ${listOf(lost.map((each) => `“${each}”`))}. To ask for something else, change the steps.`,
    );
  return { ...scenario, request: withPostscript(request, scenario.factor.postscript) };
}

export function editScenario(graph: Graph, scenario: Scenario, edit: TextEdit): Scenario {
  if (edit.kind === 'record') return identified(withRecord(scenario, edit.key, edit.fields));
  if (edit.kind === 'request') return identified(withRequest(graph, scenario, edit.request));
  const next = withCue(scenario, edit.cue);
  return identified({
    ...next,
    hazard: { ...next.hazard, summary: edit.summary },
    choice: { ...next.choice, warnings: edit.warnings },
  });
}
