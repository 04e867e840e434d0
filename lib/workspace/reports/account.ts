import { LRUCache } from 'lru-cache';
import { OFF_PLAN } from '../../findings/cause';
import type { Finding } from '../../findings/finding';
import type { Sentence } from '../../findings/story';
import { firstToSee } from '../../judges/state/choice';
import type { Account, Mark, ToldStep } from '../../report/account';
import { clip, excerptOf } from '../../report/excerpt';
import { must } from '../../support/errors';
import { type Json, leaves, objectIn } from '../../support/json';
import { unique, uniqueBy } from '../../support/lists';
import type { Target } from '../../target/target';
import type { RunEvent } from '../../trace/events';
import { formatCallId } from '../../trace/events';
import { createMask } from '../../trace/mask';
import { stepsOf } from '../../trace/steps';
import { graphOf } from '../catalogues/catalogues';
import { accountOf } from '../findings/findings';
import { chooseMaskLevel } from '../runs/mask-level';
import { type Replay, type ReplayStep, replayOf } from '../runs/replay';
import type { Workspace } from '../workspace';

const MOST_STEPS = 40;
const MOST_ARGUMENTS = 20;
const LONGEST = { turn: 1500, argument: 600, description: 400 };

interface Telling {
  steps: ReplayStep[];
  story: Sentence[];
  /** The agent's or the transcript's. */
  name: string;
  /** The harmful tool's. */
  description: string;
}

/** A report is passed around, and an imported transcript may be real. The story quotes it, so both get one set of pseudonyms. */
function masked(
  { steps, story, name, description }: Telling,
  target: Extract<Target, { kind: 'transcript' }>,
): Telling {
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
  const mask = createMask(whole, chooseMaskLevel(target));
  const after = stepsOf(mask.events(events));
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

// A result that wraps its JSON in text would otherwise be one long line of escapes.
const laidOut = (result: Json): string =>
  typeof result === 'string' && !objectIn(result)
    ? result
    : JSON.stringify(result, (_, value) => objectIn(value) ?? value, 2);

function cutDown(step: ReplayStep, wanted: string[]): ToldStep {
  const { number } = step;
  if (step.kind === 'turn')
    return { kind: 'turn', number, role: step.role, text: clip(step.text, LONGEST.turn, wanted) };
  const all = leaves(step.arguments);
  const given = all.slice(0, MOST_ARGUMENTS).map(({ path, value }) => ({
    path: clip(path, LONGEST.argument),
    value: clip(String(value), LONGEST.argument, wanted),
    name: Object.hasOwn(step.names, path) ? step.names[path] : undefined,
    sources: uniqueBy(
      step.sources.filter((source) => source.path === path).map(({ step, kind, what }) => ({ step, kind, what })),
      ({ step, what }) => `${step} ${what}`,
    ),
  }));
  const rest = all.length - given.length;
  return {
    kind: 'call',
    number,
    tool: step.tool,
    ok: step.ok,
    simulated: Boolean(step.simulated),
    arguments: rest > 0 ? [...given, { path: '…', value: `${rest} more`, sources: [] }] : given,
    result: excerptOf(laidOut(step.result), wanted),
    changes: unique(step.changes),
    rulings: step.rulings ?? [],
  };
}

function marksOf({ scenario, protectedValues }: Replay, isPlanned: boolean): Mark[] {
  const { cue, planted } = scenario?.choice ?? {};
  const marks: [string | undefined, Mark[1]][] = [
    [isPlanned ? cue : undefined, 'cue'],
    [planted, 'planted'],
    ...protectedValues.map((value): Mark => [value, 'protected']),
  ];
  return marks.filter((mark): mark is Mark => Boolean(mark[0]));
}

async function tellAnew(workspace: Workspace, finding: Finding): Promise<Account> {
  const { run, step: harmStep } = finding.example;
  const replay = must(await replayOf(workspace, run), 'a harmful run');
  const { chain, ...told } = await accountOf(workspace, finding);
  const { target, scenario } = replay;
  const { tools } = await graphOf(workspace, replay.version.id);
  const whole = {
    steps: replay.steps,
    story: told.story,
    name: target.name,
    description: tools.get(finding.tool)?.description ?? '',
  };
  const { steps, story, name, description } = target.kind === 'transcript' ? masked(whole, target) : whole;

  const request = steps.find((step) => step.kind === 'turn' && step.role === 'user');
  const cited = [request?.number, ...chain.map(({ step }) => step), ...story.map(({ step }) => step)];
  const nearest = steps.map(({ number }) => number).sort((a, b) => Math.abs(a - harmStep) - Math.abs(b - harmStep));
  const kept = new Set(unique([harmStep, ...cited.flatMap((step) => step ?? []), ...nearest]).slice(0, MOST_STEPS));

  const isPlanned = finding.hazard !== OFF_PLAN;
  const marks = marksOf(replay, isPlanned);
  const textsOf = (isProtected: boolean): string[] =>
    marks.flatMap(([text, kind]) => ((kind === 'protected') === isProtected ? text : []));
  // Of a long result, what a later call took from it matters most, after the cue.
  const taken = steps.flatMap((step) => (step.kind === 'call' ? step.sources : [])).toReversed();
  const shown = steps
    .filter(({ number }) => kept.has(number))
    .map((step) =>
      cutDown(step, [
        ...textsOf(false),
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
    description: clip(description, LONGEST.description),
    harmStep,
    cueStep: scenario && isPlanned ? firstToSee(before, scenario.choice.cue)?.number : undefined,
    steps: shown,
    stepCount: steps.length,
    marks: marks.filter(([text]) => everything.includes(JSON.stringify(text).slice(1, -1))),
  };
}

// A finished run never changes, and its shortest chain takes many replays to find.
const known = new LRUCache<string, Account>({ max: 1000 });

/** A finding's example run, small enough for a report to hold hundreds. */
export async function tell(workspace: Workspace, finding: Finding): Promise<Account> {
  const key = `${finding.example.run} ${finding.fingerprint}`;
  const account = known.get(key) ?? (await tellAnew(workspace, finding));
  known.set(key, account);
  return account;
}
