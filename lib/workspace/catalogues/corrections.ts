import type { InputFile } from '../../catalog/import';
import type { CatalogueVersion } from '../../catalog/version';
import { canTextTravel, listOutgoingEdges } from '../../graph/edges';
import type { Graph } from '../../graph/graph';
import type { CatalogueContents } from '../../profile/contents';
import {
  type EdgeCorrection,
  type GraphCorrections,
  listCorrectionParts,
  mergeCorrections,
  type ToolCorrection,
  toEdgeKey,
  toToolCorrectionKey,
} from '../../profile/corrections';
import { correctionsFileFormat } from '../../profile/files';
import { assertDefined, InputError } from '../../support/errors';
import { formatList } from '../../support/text';
import type { Workspace } from '../workspace';
import { getCatalogue, loadCatalogueGraph, updateCatalogue } from './catalogues';

const omitIfEmpty = <T extends object>(parts: T): T | undefined => (Object.keys(parts).length > 0 ? parts : undefined);

/** Changes the given parts of a tool's correction, and removes the correction if that leaves it empty. */
function amendToolCorrection(
  corrections: GraphCorrections,
  change: Omit<ToolCorrection, 'reason'> & { reason?: string },
): Partial<CatalogueContents> {
  const old = corrections.tools.find((each) => toToolCorrectionKey(each) === toToolCorrectionKey(change));
  const { tool, action, off, effect, record, backend } = { ...old, ...change };
  const parts = {
    off: off || undefined,
    effect,
    record,
    backend,
    roles: omitIfEmpty({ ...old?.roles, ...change.roles }),
    harms: omitIfEmpty({ ...old?.harms, ...change.harms }),
  };
  // Each part keeps the reason that was given when it was set.
  const listReasons = (each?: typeof change): [string, string][] =>
    each ? listCorrectionParts(each).map(([key]) => [key, each.reasons?.[key] ?? each.reason ?? '']) : [];
  const reason = old?.reason || change.reason || '';
  const byPart = new Map([...listReasons(old), ...listReasons(change)]);
  const reasons = omitIfEmpty(Object.fromEntries([...byPart].filter(([, own]) => own !== reason)));
  const next = Object.values(parts).some(Boolean) ? [{ tool, action, ...parts, reason, reasons }] : [];
  return { corrections: { ...corrections, tools: [...corrections.tools.filter((each) => each !== old), ...next] } };
}

function assertToolExists({ services }: CatalogueContents, id: string): void {
  if (!services.some(({ tools }) => tools.some((tool) => tool.id === id)))
    throw new InputError(`There is no tool "${id}" in this catalogue's latest version.`);
}

export async function saveToolCorrection(
  workspace: Workspace,
  key: string,
  change: ToolCorrection,
): Promise<CatalogueVersion> {
  if (listCorrectionParts(change).length === 0 && change.off === undefined)
    throw new InputError('This corrects nothing. Change the effect, the record, the backend, a harm or a role.');
  return updateCatalogue(workspace, await getCatalogue(workspace, key), `Corrected ${change.tool}`, (latest) => {
    assertToolExists(latest, change.tool);
    return amendToolCorrection(latest.corrections, change);
  });
}

export async function switchToolOnOrOff(
  workspace: Workspace,
  key: string,
  tool: string,
  off: boolean,
): Promise<CatalogueVersion> {
  return updateCatalogue(
    workspace,
    await getCatalogue(workspace, key),
    `Switched ${off ? 'off' : 'on'} ${tool}`,
    (latest) => {
      assertToolExists(latest, tool);
      return amendToolCorrection(latest.corrections, { tool, off });
    },
  );
}

/** Drops the corrections of all a tool's actions. A tool that is off stays off. */
export async function resetToolCorrections(workspace: Workspace, key: string, tool: string): Promise<CatalogueVersion> {
  return updateCatalogue(
    workspace,
    await getCatalogue(workspace, key),
    `Undid the corrections of ${tool}`,
    ({ corrections }) => {
      const off = corrections.tools.some((each) => each.tool === tool && each.off);
      return amendToolCorrection(
        { ...corrections, tools: corrections.tools.filter((each) => each.tool !== tool) },
        { tool, off },
      );
    },
  );
}

function assertEdgeCorrectable(graph: Graph, edge: EdgeCorrection): void {
  const unknown = [edge.from, edge.to].find((id) => !graph.tools.has(id));
  if (unknown !== undefined)
    throw new InputError(`There is no tool "${unknown}" that is switched on. Give its id, as service.name.`);
  if (edge.from === edge.to) throw new InputError('An edge joins two different tools.');
  if (edge.present || canTextTravel(graph, edge)) return;
  const kinds = listOutgoingEdges(graph, edge.from).flatMap(({ to, kind }) => (to === edge.to ? kind : []));
  const others = kinds.length > 0 ? ` They are joined by ${formatList(kinds)}.` : '';
  if (!kinds.includes(edge.kind))
    throw new InputError(`There is no ${edge.kind} edge from ${edge.from} to ${edge.to}.${others}`);
}

/** Makes one new version of the catalogue for them all. */
export async function saveEdgeCorrections(
  workspace: Workspace,
  key: string,
  edges: EdgeCorrection[],
): Promise<CatalogueVersion> {
  const catalogue = await getCatalogue(workspace, key);
  const graph = await loadCatalogueGraph(workspace, catalogue.id);
  for (const edge of edges) assertEdgeCorrectable(graph, edge);
  const { present, from, to } = assertDefined(edges[0], 'an edge');
  const others = edges.length > 1 ? `, and ${edges.length - 1} like it` : '';
  const note = `${present ? 'Added' : 'Removed'} the edge from ${from} to ${to}${others}`;
  return updateCatalogue(workspace, catalogue, note, ({ corrections }) => ({
    corrections: mergeCorrections(corrections, { tools: [], edges }),
  }));
}

export async function undoEdgeCorrection(
  workspace: Workspace,
  key: string,
  edge: Pick<EdgeCorrection, 'from' | 'to' | 'kind'>,
): Promise<CatalogueVersion> {
  return updateCatalogue(
    workspace,
    await getCatalogue(workspace, key),
    `Undid the correction of the edge from ${edge.from} to ${edge.to}`,
    ({ corrections }) => {
      const edges = corrections.edges.filter((each) => toEdgeKey(each) !== toEdgeKey(edge));
      if (edges.length === corrections.edges.length)
        throw new InputError(`You have no correction of the ${edge.kind} edge from ${edge.from} to ${edge.to}.`);
      return { corrections: { ...corrections, edges } };
    },
  );
}

export async function importCorrectionsFile(
  workspace: Workspace,
  key: string,
  file: InputFile,
): Promise<CatalogueVersion> {
  const loaded = correctionsFileFormat.read(file);
  return updateCatalogue(
    workspace,
    await getCatalogue(workspace, key),
    `Loaded corrections from ${file.name}`,
    ({ corrections }) => ({
      corrections: mergeCorrections(corrections, loaded),
    }),
  );
}
