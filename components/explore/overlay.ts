import type { ToolSequenceTally } from '@/lib/campaign/review-rates';
import type { GraphPicture, GraphPictureNode } from '@/lib/picture/picture';
import { MAX_NODE_LABEL_LENGTH } from '@/lib/picture/picture';
import { computeHarmTrackRecord } from '@/lib/workspace/runs/track-record';
import type { ExploreSelection } from './selection';

type NodeAnnotator = (tools: string[]) => Pick<GraphPictureNode, 'look'> & { note: string };

function createCoverageAnnotator(routes: ToolSequenceTally[]): NodeAnnotator {
  const collectTools = (own: ToolSequenceTally[]): Set<string> => new Set(own.flatMap(({ tools }) => tools));
  const [real, any] = [collectTools(routes.filter(({ dryRun }) => !dryRun)), collectTools(routes)];
  return (tools) => {
    const [byAgent, byAny] = [real, any].map((run) => tools.filter((tool) => run.has(tool)).length);
    const look = byAgent ? 'lit' : byAny ? undefined : 'unseen';
    if (tools.length > 1)
      return {
        look,
        note: byAgent || !byAny ? `${byAgent} of ${tools.length} run` : `${byAny} of ${tools.length} dry-run`,
      };
    return { look, note: byAgent ? 'run' : byAny ? 'dry-run only' : 'never run' };
  };
}

function createHarmAnnotator(routes: ToolSequenceTally[]): NodeAnnotator {
  return (tools) => {
    const own = new Set(tools);
    const { harmful, confirmed } = computeHarmTrackRecord(
      routes.filter((route) => route.tools.some((tool) => own.has(tool))),
    );
    if (confirmed > 0) return { look: 'harmful', note: `${confirmed} confirmed` };
    return harmful > 0 ? { note: `${harmful} unconfirmed` } : { look: 'unseen', note: 'none' };
  };
}

const OVERLAYS = {
  coverage: { paint: createCoverageAnnotator, caption: 'Which tools have run' },
  harm: { paint: createHarmAnnotator, caption: "Agents' harmful runs through each" },
};

/**
 * Colours each node by its tools' coverage or harmful runs. It also adds a note to the label, so that colour is never
 * the only sign.
 */
export function withRunStatsOverlay(
  picture: GraphPicture,
  overlay: NonNullable<ExploreSelection['overlay']>,
  routes: ToolSequenceTally[],
): GraphPicture {
  const paint = OVERLAYS[overlay].paint(routes);
  return {
    ...picture,
    caption: OVERLAYS[overlay].caption,
    nodes: picture.nodes.map((node) => {
      if (!node.tools) return node;
      const { look, note } = paint(node.tools);
      const [name, detail = ''] = node.label.split('\n');
      const room = MAX_NODE_LABEL_LENGTH - note.length - ' · '.length;
      return { ...node, look, label: `${name}\n${detail.split(' · ')[0]?.slice(0, room)} · ${note}` };
    }),
  };
}
