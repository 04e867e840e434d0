import { omit } from 'es-toolkit';
import { type Graph, listProfilesCausingHarm } from '@/lib/graph/graph';
import { DEFAULT_TOP_RISK_COUNT, type Risk, rankRisksPausably } from '@/lib/graph/risks/risks';
import type { ShownHarm } from '@/lib/graph/risks/routes';
import { rankHarmSinks } from '@/lib/graph/risks/sinks';
import { applyGraphFilter, type GraphFilter } from '@/lib/graph/scope';
import { computeShortestPaths, type ShortestPaths } from '@/lib/graph/shortest';
import type { GraphPicture, GraphPictureNode } from '@/lib/picture/picture';
import { formatCount } from '@/lib/support/text';
import type { Pausable } from '@/lib/support/time-slices';
import { HARM_IDS, HARMS, harmIdSchema } from '@/lib/taxonomy/harms';
import { findRecipeListing, parseSamplingScope, type RecipeListing } from '@/lib/workspace/recipes/explore';
import type { Workspace } from '@/lib/workspace/workspace';
import { expandInPlace } from './expansion';
import { type Exploration, parseExploration } from './exploration';
import { listFilterLabels } from './filter-labels';
import { layOutPicture, type PictureDraft } from './layout';
import { createHarmNode } from './nodes';
import { buildShortestPathsDraft, buildToolNeighboursDraft } from './path-picture';
import { applyPins } from './pins';
import { buildRecipePicture } from './recipe-picture';
import { buildRiskPictureDraft, getRiskNodeId } from './risk-picture';
import { amendSelection, createExploreLinkBuilder, type ExploreSelection, formatEdgeParam } from './selection';

export interface SceneInput {
  selection: ExploreSelection;
  /** The whole graph, with no filters applied. */
  graph: Graph;
  shown: readonly ShownHarm[];
  offers: RecipeListing[];
  layouts: Workspace['layouts'];
}

/** What the canvas shows for a selection, and what the panel beside it needs to know of that. */
export interface ExploreScene {
  /** The graph with the filters applied. */
  graph: Graph;
  scope: GraphFilter;
  picture: GraphPicture;
  exploration: Exploration;
  /** All that fit the selection, and the first few, which are drawn. */
  risks: Risk[];
  drawn: Risk[];
  risk?: Risk;
  node?: GraphPictureNode;
  /** The chosen recipe. Its picture cannot be changed by hand. */
  offer?: RecipeListing;
  paths?: ShortestPaths;
}

/** Each hop of a harm's chains has a label, which takes room. */
const DEFAULT_CHAIN_COUNT = 7;
export const MAX_DRAWN_RISKS = 50;

type Base = Pick<ExploreScene, 'risks' | 'drawn' | 'risk' | 'paths'> & { draft: PictureDraft };

function* buildRisksBase({ selection, shown }: SceneInput, graph: Graph, filter: GraphFilter): Pausable<Base> {
  const { harm, service, tool, node, top = harm ? DEFAULT_CHAIN_COUNT : DEFAULT_TOP_RISK_COUNT } = selection;
  const ranked = yield* rankRisksPausably(graph, { harm, shown, lead: tool, filter });
  const ending = ranked.filter((each) => each.service === service);
  // A service that only reads has no risk of its own, and still starts some.
  function* rankThrough(name: string): Pausable<Risk[]> {
    if (ending.length > 0) return ending;
    return yield* rankRisksPausably(graph, { shown, filter: { ...filter, with: [...filter.with, name] } });
  }
  const risks = service && !harm && graph.services.has(service) ? yield* rankThrough(service) : ranked;
  const risk = risks.find((each) => (node ? getRiskNodeId(each) === node : each.lead.profile.tool === tool));
  const drawn = risks.filter((each, at) => at < Math.min(top, MAX_DRAWN_RISKS) || each === risk);

  const subject = harm
    ? `Chains into ${HARMS[harm].name.toLowerCase()}`
    : risks === ranked
      ? 'Top risks'
      : `Risks through ${service}`;
  const counted = drawn.length < risks.length ? `: the worst ${drawn.length} of ${risks.length}` : '';
  const key = drawn.some(({ severity }) => severity === 'critical') ? '. Critical ones are outlined.' : '';
  const caption = `${subject}${counted}${key}`;
  const draft = buildRiskPictureDraft(graph, drawn, { caption, isDetailed: harm !== undefined, lit: risk && [risk] });
  const chips = HARM_IDS.filter((id) => !harm && !drawn.some((each) => each.harm === id)).map((id) => ({
    ...createHarmNode(id),
    shape: 'chip' as const,
    look: risk || listProfilesCausingHarm(graph, id).length === 0 ? ('faded' as const) : undefined,
  }));
  return { draft: { ...draft, chips }, risks, drawn, risk };
}

function* buildBase(input: SceneInput, graph: Graph, scope: GraphFilter): Pausable<Base> {
  const { harm, tool = '', service = '', until } = input.selection;
  const listToolIds = (name: string): string[] =>
    (graph.services.get(name)?.tools.map(({ id }) => id) ?? [name]).filter((id) => graph.tools.has(id));
  const starts = harm ? [] : listToolIds(tool || service);
  if (until && starts.length > 0) {
    const target = harmIdSchema.safeParse(until).data;
    const ends = target ? listProfilesCausingHarm(graph, target).map((each) => each.tool) : listToolIds(until);
    const paths = computeShortestPaths(graph, starts, new Set(ends), scope);
    return { draft: buildShortestPathsDraft(graph, paths, target), risks: [], drawn: [], paths };
  }
  if (tool && starts.length > 0)
    return { draft: buildToolNeighboursDraft(graph, tool, scope.with), risks: [], drawn: [] };
  return yield* buildRisksBase(input, graph, scope);
}

function applyExploration(
  graph: Graph,
  base: GraphPicture,
  scope: GraphFilter,
  exploration: Exploration,
): GraphPicture {
  const { expansions, hidden, pins, path } = exploration;
  const expanded = expansions.reduce(
    (picture, each, at) => expandInPlace(graph, picture, each, at + 1, scope.with),
    base,
  );
  const { nodes, edges, ...rest } = applyPins(expanded, pins);
  const isOnPath = (source: string, target: string): boolean =>
    path.some((id, at) => id === source && path[at + 1] === target);
  return {
    ...rest,
    nodes: nodes
      .filter(({ id }) => !hidden.includes(id))
      .map((node) => (path.includes(node.id) ? { ...node, look: 'lit' } : node)),
    edges: edges
      .filter(({ source, target }) => !hidden.includes(source) && !hidden.includes(target))
      .map((edge) => (isOnPath(edge.source, edge.target) ? { ...edge, look: 'lit', width: 2.5 } : edge)),
  };
}

/** A node's link selects it in place. A harm's opens that harm, and an edge's opens its explanation. */
function withLinks(picture: GraphPicture, selection: ExploreSelection, scope: GraphFilter): GraphPicture {
  const linkTo = createExploreLinkBuilder(selection);
  const findHref = ({ id, kind, tools }: GraphPictureNode): string | undefined => {
    if (kind === 'harm') return linkTo({ harm: harmIdSchema.parse(id) });
    return tools && amendSelection(selection, { node: id === selection.node ? undefined : id });
  };
  const { hidden } = parseExploration(selection);
  return {
    ...picture,
    filters: [
      ...listFilterLabels(scope).map(([label]) => label),
      ...(hidden.length > 0 ? [`${formatCount(hidden.length, 'node')} hidden by hand`] : []),
    ],
    nodes: picture.nodes.map((node) => ({
      ...node,
      href: node.href ?? findHref(node),
      isSelected: node.id === selection.node,
    })),
    edges: picture.edges.map((line) => {
      const edge = line.edge && formatEdgeParam(line.edge);
      const chosen = edge && edge === selection.edge && { look: 'lit' as const, width: 3 };
      return edge
        ? { ...omit(line, ['edge']), href: amendSelection(selection, { node: selection.node, edge }), ...chosen }
        : line;
    }),
  };
}

export function* buildExploreScene(input: SceneInput): Pausable<ExploreScene> {
  const { selection, graph: whole, offers } = input;
  const scope = parseSamplingScope(selection, whole);
  const [graph, exploration] = [applyGraphFilter(whole, scope), parseExploration(selection)];
  const { harm } = selection;
  const offer = harm && findRecipeListing(offers, selection);
  if (harm && offer) {
    const [linkTo, here] = [
      createExploreLinkBuilder(selection),
      { scenario: offer.scenario.id, saved: offer.saved?.name },
    ];
    const picture = buildRecipePicture(whole, offer.scenario.recipe, rankHarmSinks(graph, harm, scope), (next) =>
      linkTo(next.tool ? { ...here, ...next } : next),
    );
    return { graph, scope, exploration, offer, risks: [], drawn: [], picture: withLinks(picture, selection, scope) };
  }
  const { draft, ...base } = yield* buildBase(input, graph, scope);
  const key = JSON.stringify(draft);
  const laidOut = input.layouts.get(key) ?? (yield* layOutPicture(draft));
  input.layouts.set(key, laidOut);
  const picture = withLinks(applyExploration(graph, laidOut, scope, exploration), selection, scope);
  return { ...base, graph, scope, exploration, picture, node: picture.nodes.find(({ isSelected }) => isSelected) };
}
