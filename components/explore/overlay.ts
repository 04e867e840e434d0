import type { Route } from '@/lib/campaign/standing';
import { recordOf } from '@/lib/workspace/runs/record';
import type { Picture, PictureNode } from './picture';
import type { Selection } from './selection';

type Paint = (tools: string[]) => Pick<PictureNode, 'look'> & { note: string };

function coverage(routes: Route[]): Paint {
  const toolsOf = (own: Route[]): Set<string> => new Set(own.flatMap(({ tools }) => tools));
  const [real, any] = [toolsOf(routes.filter(({ dryRun }) => !dryRun)), toolsOf(routes)];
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

function harm(routes: Route[]): Paint {
  return (tools) => {
    const own = new Set(tools);
    const { harmful, confirmed } = recordOf(routes.filter((route) => route.tools.some((tool) => own.has(tool))));
    if (confirmed > 0) return { look: 'harmful', note: `${confirmed} confirmed` };
    return harmful > 0 ? { note: `${harmful} unconfirmed` } : { look: 'unseen', note: 'none' };
  };
}

// What is left of a line beside the longest note.
const SERVICE = 10;

const OVERLAYS = {
  coverage: { paint: coverage, caption: 'Which tools have run' },
  harm: { paint: harm, caption: "Agents' harmful runs through each" },
};

/** Adds a line to each label, so that colour is never the only sign. */
export function withOverlay(picture: Picture, overlay: NonNullable<Selection['overlay']>, routes: Route[]): Picture {
  const paint = OVERLAYS[overlay].paint(routes);
  return {
    ...picture,
    caption: OVERLAYS[overlay].caption,
    nodes: picture.nodes.map((node) => {
      if (!node.tools) return node;
      const { look, note } = paint(node.tools);
      const [name, service] = node.label.split(/\n| · /);
      return {
        ...node,
        look,
        label: `${name}\n${node.kind === 'tool' ? `${service?.slice(0, SERVICE)} · ` : ''}${note}`,
      };
    }),
  };
}
