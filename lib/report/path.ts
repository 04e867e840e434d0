import { splitToolId } from '../catalog/tool';
import type { Sentence } from '../findings/story';
import type { EdgeKind } from '../profile/profile';
import { unique, uniqueBy } from '../support/lists';
import { listOf } from '../support/text';
import type { Account, ToldStep } from './account';

export const SPEAKERS = { context: 'Given beforehand', user: 'The user asks', agent: 'The agent says' };

export interface Stop {
  step: ToldStep;
  name: string;
  note: string;
  /** An `aside` is a call that the harm can do without, and that the story cites. */
  role: 'turn' | 'link' | 'aside' | 'harmful';
}

export interface Path {
  stops: Stop[];
  /** A value that one stop revealed and a later one used, by their places in `stops`. */
  flows: { from: number; to: number; kind: EdgeKind }[];
}

/** The request, the shortest chain and what the story cites, up to the harm. */
export function pathOf({ steps, chain, story, harmStep, cueStep }: Account): Path {
  const request = steps.find((step) => step.kind === 'turn' && step.role === 'user');
  const links = new Set(chain.map(({ step }) => step));
  const wanted = new Set([request?.number, harmStep, ...links, ...story.map(({ step }) => step)]);
  const stops = steps
    .filter(({ number }) => wanted.has(number) && number <= harmStep)
    .map((step): Stop => {
      const cue = step.number === cueStep ? 'shows the cue' : '';
      if (step.kind === 'turn') return { step, name: SPEAKERS[step.role], note: cue, role: 'turn' };
      const { name, service } = splitToolId(step.tool);
      const role = step.number === harmStep ? 'harmful' : links.has(step.number) ? 'link' : 'aside';
      return { step, name, note: [service, cue].filter(Boolean).join(' · '), role };
    });
  const flows = stops.flatMap(({ step }, to) =>
    (step.kind === 'call' ? step.arguments : []).flatMap(({ sources }) =>
      sources.map(({ step, kind }) => ({ from: stops.findIndex((stop) => stop.step.number === step), to, kind })),
    ),
  );
  return {
    stops,
    flows: uniqueBy(flows, ({ from, to }) => `${from} ${to}`).filter(({ from }) => from >= 0),
  };
}

/** The story's sentences for one stop. One that cites no stop goes with the one before it, and a stop with none says what it gave. */
export function narrationOf({ story }: Account, { stops, flows }: Path, at: number): Sentence[] {
  let place = 0;
  const own = story.filter(({ step }) => {
    const cited = stops.findIndex((stop) => stop.step.number === step);
    if (cited >= 0) place = cited;
    return place === at;
  });
  if (own.length > 0) return uniqueBy(own, ({ text }) => text);
  const takers = flows.flatMap(({ from, to }) => (from === at ? (stops[to]?.name ?? []) : []));
  const what = stops[at]?.step.kind === 'turn' ? 'This turn' : 'This call';
  return [
    {
      text:
        takers.length > 0
          ? `${what} gives a value that goes into ${listOf(unique(takers))}.`
          : `${what} comes before the harm.`,
    },
  ];
}
