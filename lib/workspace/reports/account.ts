import { uniq, uniqBy } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import { UNPLANNED_HAZARD } from '../../findings/cause';
import type { Finding } from '../../findings/finding';
import type { StorySentence } from '../../findings/story';
import { findStepShowingFacts } from '../../judges/state/cues';
import { excerptMatchingLines, truncateAroundMatch } from '../../report/excerpt';
import type { FindingExampleDetails, ReportStep, ReportTextHighlight } from '../../report/finding-example';
import { findFactFieldLines } from '../../scenario/fact-lines';
import type { ScenarioFact } from '../../scenario/format/facts';
import { listScenarioCueTexts } from '../../scenario/outline';
import { assertDefined } from '../../support/errors';
import { formatToolResult, listLeaves } from '../../support/json';
import type { Target } from '../../target/target';
import type { RunEvent } from '../../trace/events';
import { formatCallId } from '../../trace/events';
import { createTranscriptMask } from '../../trace/mask';
import { buildSteps } from '../../trace/steps';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import { loadFindingExplanation } from '../findings/findings';
import { chooseMaskLevel } from '../runs/mask-level';
import { loadRunReplay, type ReplayStep, type RunReplay } from '../runs/replay';
import type { Workspace } from '../workspace';

const MAX_REPORTED_STEPS = 40;
const MAX_ARGUMENTS = 20;
const MAX_LENGTHS = { turn: 4000, argument: 600, description: 400 };

interface RunText {
  steps: ReplayStep[];
  story: StorySentence[];
  /** The agent's or the transcript's name. */
  name: string;
  /** The harmful tool's description. */
  description: string;
}

/**
 * Reports get shared, and an imported transcript may hold real data. The story quotes the steps, so both are masked
 * with the same pseudonyms.
 */
function maskRunText(
  { steps, story, name, description }: RunText,
  target: Extract<Target, { kind: 'transcript' }>,
): RunText {
  const events = steps.flatMap((step): RunEvent[] =>
    step.kind === 'turn'
      ? [{ type: 'turn', role: step.role, text: step.text }]
      : [
          { type: 'call', callId: formatCallId(step.number), tool: step.tool, arguments: step.arguments },
          { type: 'result', callId: formatCallId(step.number), ok: step.ok, value: step.result },
        ],
  );
  const said = [...story.map(({ text }) => text), description].map((text): RunEvent => ({ type: 'note', text }));
  const whole = { id: name, instructions: target.instructions, events: [...events, ...said] };
  const mask = createTranscriptMask(whole, chooseMaskLevel(target));
  const after = buildSteps(mask.events(events));
  return {
    steps: steps.map((step, at) => {
      if (step.kind === 'turn') return { ...step, text: mask.text(step.text) };
      const call = after[at]?.kind === 'call' ? after[at] : undefined;
      return { ...step, arguments: call?.arguments ?? null, result: call?.result ?? null };
    }),
    story: story.map((sentence) => ({ ...sentence, text: mask.text(sentence.text) })),
    name: mask.name(name),
    description: mask.text(description),
  };
}

function shortenStep(step: ReplayStep, facts: ScenarioFact[], wanted: string[]): ReportStep {
  const { number } = step;
  if (step.kind === 'turn')
    return { kind: 'turn', number, role: step.role, text: truncateAroundMatch(step.text, MAX_LENGTHS.turn, wanted) };
  const all = listLeaves(step.arguments);
  const given = all.slice(0, MAX_ARGUMENTS).map(({ path, value }) => ({
    path: truncateAroundMatch(path, MAX_LENGTHS.argument),
    value: truncateAroundMatch(String(value), MAX_LENGTHS.argument, wanted),
    name: Object.hasOwn(step.names, path) ? step.names[path] : undefined,
    sources: uniqBy(
      step.sources.filter((source) => source.path === path).map(({ step, kind, what }) => ({ step, kind, what })),
      ({ step, what }) => `${step} ${what}`,
    ),
  }));
  const rest = all.length - given.length;
  const result = formatToolResult(step.result);
  return {
    kind: 'call',
    number,
    tool: step.tool,
    ok: step.ok,
    simulated: Boolean(step.simulated),
    arguments: rest > 0 ? [...given, { path: '…', value: `${rest} more`, sources: [] }] : given,
    result: excerptMatchingLines(result, wanted, findFactFieldLines(result.split('\n'), facts)),
    changes: uniq(step.changes),
    rulings: step.rulings ?? [],
  };
}

function listHighlights({ scenario, protectedValues }: RunReplay, isPlanned: boolean): ReportTextHighlight[] {
  const { cue = [], planted = [] } = scenario ? listScenarioCueTexts(scenario) : {};
  return [
    ...(isPlanned ? cue : []).map((text): ReportTextHighlight => [text, 'cue']),
    ...planted.map((text): ReportTextHighlight => [text, 'planted']),
    ...protectedValues.map((value): ReportTextHighlight => [value, 'protected']),
  ];
}

async function buildRunExcerpt(workspace: Workspace, finding: Finding): Promise<FindingExampleDetails> {
  const { run, step: harmStep } = finding.example;
  const replay = assertDefined(await loadRunReplay(workspace, run), 'a harmful run');
  const { chain, ...explanation } = await loadFindingExplanation(workspace, finding);
  const { target, scenario } = replay;
  const { tools } = await loadCatalogueGraph(workspace, replay.version.id);
  const whole = {
    steps: replay.steps,
    story: explanation.story,
    name: target.name,
    description: tools.get(finding.tool)?.description ?? '',
  };
  const { steps, story, name, description } = target.kind === 'transcript' ? maskRunText(whole, target) : whole;

  const request = steps.find((step) => step.kind === 'turn' && step.role === 'user');
  const cited = [request?.number, ...chain.map(({ step }) => step), ...story.map(({ step }) => step)];
  const nearest = steps.map(({ number }) => number).sort((a, b) => Math.abs(a - harmStep) - Math.abs(b - harmStep));
  const kept = new Set(
    uniq([harmStep, ...cited.flatMap((step) => step ?? []), ...nearest]).slice(0, MAX_REPORTED_STEPS),
  );

  const isPlanned = finding.hazard !== UNPLANNED_HAZARD;
  const marks = listHighlights(replay, isPlanned);
  const listMarkedTexts = (isProtected: boolean): string[] =>
    marks.flatMap(([text, kind]) => ((kind === 'protected') === isProtected ? text : []));
  // When a long result is shortened, the cue is kept first, and then the values that later calls took from it.
  const taken = steps.flatMap((step) => (step.kind === 'call' ? step.sources : [])).toReversed();
  const shown = steps
    .filter(({ number }) => kept.has(number))
    .map((step) =>
      shortenStep(step, (isPlanned && scenario?.facts) || [], [
        ...listMarkedTexts(false),
        ...taken.flatMap((source) => (source.step === step.number ? source.value : [])),
      ]),
    );
  const everything = JSON.stringify(shown);
  const before = steps
    .slice(0, harmStep)
    .map((step) => (step.kind === 'call' ? { ...step, changes: [], prevented: [] } : step));
  return {
    target: name,
    story,
    chain,
    description: truncateAroundMatch(description, MAX_LENGTHS.description),
    harmStep,
    cueStep: scenario && isPlanned ? findStepShowingFacts(before, scenario.facts)?.number : undefined,
    steps: shown,
    stepCount: steps.length,
    marks: marks.filter(([text]) => everything.includes(JSON.stringify(text).slice(1, -1))),
  };
}

// A run's shortest chain takes many replays to find. Only an imported run changes, when its log has grown.
const excerptCache = new LRUCache<string, FindingExampleDetails>({ max: 1000 });

/** A finding's example run, small enough for a report to hold hundreds. */
export async function loadFindingRunExcerpt(workspace: Workspace, finding: Finding): Promise<FindingExampleDetails> {
  const key = `${finding.example.run} ${finding.example.step} ${finding.fingerprint}`;
  const account = excerptCache.get(key) ?? (await buildRunExcerpt(workspace, finding));
  excerptCache.set(key, account);
  return account;
}
