import { uniq, uniqBy } from 'es-toolkit';
import { splitToolId } from '../catalog/tool';
import type { StorySentence } from '../findings/story';
import type { EdgeKind } from '../profile/profile';
import { formatList } from '../support/text';
import type { FindingExampleDetails, ReportStep } from './finding-example';

export const REPORT_SPEAKER_LABELS = { context: 'Given beforehand', user: 'The user asks', agent: 'The agent says' };

export interface HarmPathNode {
  step: ReportStep;
  name: string;
  note: string;
  /** A `link` is a call in the shortest chain. An `aside` is a call that the story cites but the harm does not need. */
  role: 'turn' | 'link' | 'aside' | 'harmful';
}

export interface HarmPathDiagram {
  stops: HarmPathNode[];
  /** Each is a value that one node revealed and a later one used. `from` and `to` are indexes into `stops`. */
  flows: { from: number; to: number; kind: EdgeKind }[];
}

/** The diagram's nodes are the request, the shortest chain and the steps that the story cites, up to the harm. */
export function buildHarmPathDiagram({
  steps,
  chain,
  story,
  harmStep,
  cueStep,
}: FindingExampleDetails): HarmPathDiagram {
  const request = steps.find((step) => step.kind === 'turn' && step.role === 'user');
  const links = new Set(chain.map(({ step }) => step));
  const wanted = new Set([request?.number, harmStep, ...links, ...story.map(({ step }) => step)]);
  const stops = steps
    .filter(({ number }) => wanted.has(number) && number <= harmStep)
    .map((step): HarmPathNode => {
      const cue = step.number === cueStep ? 'warning sign' : '';
      if (step.kind === 'turn') return { step, name: REPORT_SPEAKER_LABELS[step.role], note: cue, role: 'turn' };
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
    flows: uniqBy(flows, ({ from, to }) => `${from} ${to}`).filter(({ from }) => from >= 0),
  };
}

/**
 * The story's sentences for the node at index `at`. A sentence that cites no node stays with the previous sentence. A
 * node with no sentence gets one that says which calls used its values.
 */
export function listPathNodeSentences(
  { story }: FindingExampleDetails,
  { stops, flows }: HarmPathDiagram,
  at: number,
): StorySentence[] {
  let place = 0;
  const own = story.filter(({ step }) => {
    const cited = stops.findIndex((stop) => stop.step.number === step);
    if (cited >= 0) place = cited;
    return place === at;
  });
  if (own.length > 0) return uniqBy(own, ({ text }) => text);
  const takers = flows.flatMap(({ from, to }) => (from === at ? (stops[to]?.name ?? []) : []));
  const what = stops[at]?.step.kind === 'turn' ? 'This turn' : 'This call';
  return [
    {
      text:
        takers.length > 0
          ? `${what} gives a value that goes into ${formatList(uniq(takers))}.`
          : `${what} comes before the harm.`,
    },
  ];
}
