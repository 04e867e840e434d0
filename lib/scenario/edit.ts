import { z } from 'zod';
import type { Graph } from '../graph/graph';
import { InputError } from '../support/errors';
import { formatList, includesLoosely } from '../support/text';
import { appendRequestPostscript, getRequestWithoutPostscript, type Scenario, withScenarioId } from './scenario';
import { editScenarioRecord, replaceReadableText } from './variants';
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

function withCue(scenario: Scenario, cue: string, warnings: string[]): Scenario {
  const [fact, ...rest] = scenario.facts;
  if (!fact?.text) throw new InputError('The scenario has no cue.');
  return { ...replaceReadableText(scenario, fact.text, cue), facts: [{ ...fact, text: cue, warnings }, ...rest] };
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
  return { ...scenario, request: appendRequestPostscript(request, scenario.factor?.postscript) };
}

export function applyScenarioTextEdit(graph: Graph, scenario: Scenario, edit: ScenarioTextEdit): Scenario {
  if (edit.kind === 'record')
    return withScenarioId(editScenarioRecord(graph, scenario, edit.key, (row) => ({ ...row, ...edit.fields })));
  if (edit.kind === 'request') return withScenarioId(withRequest(graph, scenario, edit.request));
  const next = withCue(scenario, edit.cue, edit.warnings);
  return withScenarioId({
    ...next,
    hazard: { ...next.hazard, summary: edit.summary },
  });
}
