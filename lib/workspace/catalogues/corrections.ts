import type { SourceFile } from '../../catalog/import';
import type { CatalogueVersion } from '../../catalog/version';
import { edgesFrom } from '../../graph/edges';
import type { Contents } from '../../profile/contents';
import {
  type Corrections,
  type EdgeCorrection,
  edgeKey,
  listParts,
  mergeCorrections,
  type ToolCorrection,
  toolKey,
} from '../../profile/corrections';
import { correctionsFile } from '../../profile/files';
import { InputError } from '../../support/errors';
import { listOf } from '../../support/text';
import type { Workspace } from '../workspace';
import { findCatalogue, graphOf, revise } from './catalogues';

const filled = <T extends object>(parts: T): T | undefined => (Object.keys(parts).length > 0 ? parts : undefined);

/** Changes the given parts of a tool's correction. One that is left with nothing to say is dropped. */
function amend(
  corrections: Corrections,
  change: Omit<ToolCorrection, 'reason'> & { reason?: string },
): Partial<Contents> {
  const old = corrections.tools.find((each) => toolKey(each) === toolKey(change));
  const { tool, action, off, effect, record } = { ...old, ...change };
  const parts = {
    off: off || undefined,
    effect,
    record,
    roles: filled({ ...old?.roles, ...change.roles }),
    harms: filled({ ...old?.harms, ...change.harms }),
  };
  // Each part keeps the reason that was given when it was set.
  const listReasons = (each?: typeof change): [string, string][] =>
    each ? listParts(each).map(([key]) => [key, each.reasons?.[key] ?? each.reason ?? '']) : [];
  const reason = old?.reason || change.reason || '';
  const byPart = new Map([...listReasons(old), ...listReasons(change)]);
  const reasons = filled(Object.fromEntries([...byPart].filter(([, own]) => own !== reason)));
  const next = Object.values(parts).some(Boolean) ? [{ tool, action, ...parts, reason, reasons }] : [];
  return { corrections: { ...corrections, tools: [...corrections.tools.filter((each) => each !== old), ...next] } };
}

function requireTool({ services }: Contents, id: string): void {
  if (!services.some(({ tools }) => tools.some((tool) => tool.id === id)))
    throw new InputError(`There is no tool "${id}" in this catalogue's latest version.`);
}

export async function correctTool(
  workspace: Workspace,
  key: string,
  change: ToolCorrection,
): Promise<CatalogueVersion> {
  if (listParts(change).length === 0 && change.off === undefined)
    throw new InputError('This corrects nothing. Change the effect, the record, a harm or a role.');
  return revise(workspace, await findCatalogue(workspace, key), `Corrected ${change.tool}`, (latest) => {
    requireTool(latest, change.tool);
    return amend(latest.corrections, change);
  });
}

export async function switchTool(
  workspace: Workspace,
  key: string,
  tool: string,
  off: boolean,
): Promise<CatalogueVersion> {
  return revise(workspace, await findCatalogue(workspace, key), `Switched ${off ? 'off' : 'on'} ${tool}`, (latest) => {
    requireTool(latest, tool);
    return amend(latest.corrections, { tool, off });
  });
}

/** Drops the corrections of all a tool's actions. A tool that is off stays off. */
export async function resetTool(workspace: Workspace, key: string, tool: string): Promise<CatalogueVersion> {
  return revise(
    workspace,
    await findCatalogue(workspace, key),
    `Undid the corrections of ${tool}`,
    ({ corrections }) => {
      const off = corrections.tools.some((each) => each.tool === tool && each.off);
      return amend({ ...corrections, tools: corrections.tools.filter((each) => each.tool !== tool) }, { tool, off });
    },
  );
}

export async function correctEdge(workspace: Workspace, key: string, edge: EdgeCorrection): Promise<CatalogueVersion> {
  const catalogue = await findCatalogue(workspace, key);
  const graph = await graphOf(workspace, catalogue.id);
  const unknown = [edge.from, edge.to].find((id) => !graph.tools.has(id));
  if (unknown !== undefined)
    throw new InputError(`There is no tool "${unknown}" that is switched on. Give its id, as service.name.`);
  if (edge.from === edge.to) throw new InputError('An edge joins two different tools.');
  const kinds = edgesFrom(graph, edge.from).flatMap(({ to, kind }) => (to === edge.to ? kind : []));
  if (!edge.present && !kinds.includes(edge.kind)) {
    const others = kinds.length > 0 ? ` They are joined by ${listOf(kinds)}.` : '';
    throw new InputError(`There is no ${edge.kind} edge from ${edge.from} to ${edge.to}.${others}`);
  }
  const note = `${edge.present ? 'Added' : 'Removed'} the edge from ${edge.from} to ${edge.to}`;
  return revise(workspace, catalogue, note, ({ corrections }) => ({
    corrections: mergeCorrections(corrections, { tools: [], edges: [edge] }),
  }));
}

export async function undoEdge(
  workspace: Workspace,
  key: string,
  edge: Pick<EdgeCorrection, 'from' | 'to' | 'kind'>,
): Promise<CatalogueVersion> {
  return revise(
    workspace,
    await findCatalogue(workspace, key),
    `Undid the correction of the edge from ${edge.from} to ${edge.to}`,
    ({ corrections }) => {
      const edges = corrections.edges.filter((each) => edgeKey(each) !== edgeKey(edge));
      if (edges.length === corrections.edges.length)
        throw new InputError(`You have no correction of the ${edge.kind} edge from ${edge.from} to ${edge.to}.`);
      return { corrections: { ...corrections, edges } };
    },
  );
}

export async function loadCorrections(workspace: Workspace, key: string, file: SourceFile): Promise<CatalogueVersion> {
  const loaded = correctionsFile.read(file);
  return revise(
    workspace,
    await findCatalogue(workspace, key),
    `Loaded corrections from ${file.name}`,
    ({ corrections }) => ({
      corrections: mergeCorrections(corrections, loaded),
    }),
  );
}
