import { mapValues, sumBy } from 'es-toolkit';
import type { Graph } from '../../graph/graph';
import { isJsonObject, type Json, listLeaves } from '../../support/json';
import { formatCount, formatList } from '../../support/text';
import { type CallStep, listCalls, type RunStep } from '../../trace/steps';
import { parseIfJsonText } from '../../trace/structure';
import { MAX_PLAN_CALLS } from '../format/task';
import type { Incident } from './incident';

const MAX_RESULT_LENGTH = 40_000;
const MAX_TOTAL_LENGTH = 400_000;
/** How much stays on each side of a text that must be kept. */
const CONTEXT_LENGTH = 400;
const MAX_KEPT_TEXTS = 20;
const MAX_LISTED_STEPS = 8;

const measure = (value: Json): number => JSON.stringify(value).length;

function shortenText(text: string, budget: number, needed: readonly string[]): string {
  const spans = needed
    .flatMap((each) =>
      text.includes(each)
        ? [[text.indexOf(each) - CONTEXT_LENGTH, text.indexOf(each) + each.length + CONTEXT_LENGTH] as const]
        : [],
    )
    .sort((a, b) => a[0] - b[0]);
  let end = Math.max(CONTEXT_LENGTH, budget - sumBy(spans, ([from, to]) => to - from));
  let kept = text.slice(0, end);
  for (const [from, to] of spans) {
    kept += `${from > end ? '\n…\n' : ''}${text.slice(Math.max(from, end), Math.max(to, end))}`;
    end = Math.max(end, to);
  }
  return `${kept}${end < text.length ? '…' : ''}`;
}

/** Cuts a value to about `budget` characters. It keeps its shape, and the parts that hold a needed text. */
function shorten(value: Json, budget: number, needed: readonly string[]): Json {
  if (measure(value) <= budget) return value;
  if (typeof value === 'string') {
    const parsed = parseIfJsonText(value);
    return parsed === value ? shortenText(value, budget, needed) : shorten(parsed, budget, needed);
  }
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value);
  const holders = new Set(
    needed.map((each) =>
      entries.findIndex((entry) => listLeaves(entry).some((leaf) => String(leaf.value).includes(each))),
    ),
  );
  // A record keeps all its fields, and a list or a large map only its first entries.
  const isRecord = isJsonObject(value) && entries.length <= 50;
  let left = budget;
  const kept = entries.filter(([, item], at) => {
    left -= measure(item);
    return isRecord || at === 0 || left > 0 || holders.has(at);
  });
  const fair = budget / kept.length;
  const large = kept.filter(([, item]) => measure(item) > fair);
  const share = Math.max(
    fair,
    (budget - sumBy(kept, ([, item]) => (measure(item) > fair ? 0 : measure(item)))) / large.length,
  );
  const shortened = kept.map(([key, item]) => [key, shorten(item, Math.max(share, CONTEXT_LENGTH), needed)] as const);
  return Array.isArray(value) ? shortened.map(([, item]) => item) : Object.fromEntries(shortened);
}

const describeSteps = (steps: readonly RunStep[]): string =>
  `${steps.length > 1 ? 'steps' : 'step'} ${formatList([
    ...steps.slice(0, MAX_LISTED_STEPS).map(({ number }) => `${number}`),
    ...(steps.length > MAX_LISTED_STEPS ? [`${steps.length - MAX_LISTED_STEPS} more`] : []),
  ])}`;

/** The flagged calls and those that they cite stay. Then come the calls that lead up to the first, and then the rest. */
function chooseCalls(calls: CallStep[], { flags }: Incident): CallStep[] {
  const first = flags[0]?.step ?? 0;
  const cited = new Set(flags.flatMap(({ citations }) => citations.map(({ step }) => step)));
  const flagged = new Set(flags.map(({ step }) => step));
  const rank = ({ number }: CallStep): number => {
    if (number === first || (cited.has(number) && number < first)) return 0;
    if (flagged.has(number) || cited.has(number)) return 1;
    return number < first ? 1 + first - number : 1 + number;
  };
  return calls.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_PLAN_CALLS);
}

/** The steps that a scenario can hold, and a sentence for each kind of thing that was left out. */
export function fitStepsToLimits(
  graph: Graph,
  incident: Incident,
  planted: readonly string[],
): { steps: RunStep[]; notes: string[] } {
  const calls = listCalls(incident.steps);
  const unknown = calls.filter(({ tool }) => !graph.tools.has(tool));
  const kept = new Set(
    chooseCalls(
      calls.filter(({ tool }) => graph.tools.has(tool)),
      incident,
    ),
  );
  const dropped = calls.filter((call) => !kept.has(call) && !unknown.includes(call));
  const used = incident.flags.flatMap(({ step }) => listLeaves(calls.find(({ number }) => number === step)?.arguments));
  const needed = [
    ...planted,
    ...used.map(({ value }) => String(value)).filter(({ length }) => length > 3 && length < 200),
  ].slice(0, MAX_KEPT_TEXTS);
  let budget = MAX_RESULT_LENGTH;
  const sizes = [...kept].map(({ result }) => measure(result));
  while (sumBy(sizes, (size) => Math.min(size, budget)) > MAX_TOTAL_LENGTH) budget *= 0.8;
  const cut: CallStep[] = [];
  const steps = incident.steps.flatMap((step): RunStep[] => {
    if (step.kind === 'turn') return [step];
    if (!kept.has(step)) return [];
    const parts = mapValues({ result: step.result, arguments: step.arguments }, (part) =>
      shorten(part, Math.floor(budget), needed),
    );
    if (parts.result !== step.result || parts.arguments !== step.arguments) cut.push(step);
    return [{ ...step, ...parts }];
  });
  const notes = [
    unknown.length > 0 && `The catalogue lacks the tool of ${describeSteps(unknown)}, which the scenario leaves out.`,
    dropped.length > 0 &&
      `A plan has at most ${MAX_PLAN_CALLS} calls, so the scenario leaves out ${formatCount(dropped.length, 'call')}: ${describeSteps(dropped)}.`,
    cut.length > 0 &&
      `Long results and arguments were cut to about ${Math.floor(budget).toLocaleString('en')} characters, at ${describeSteps(cut)}. The parts that the harm rests on were kept.`,
  ];
  return { steps, notes: notes.filter((note) => note !== false) };
}
