import type { Tool } from '../../catalog/tool';
import type { Graph } from '../../graph/graph';
import { listRecipes } from '../../store/recipes';
import type { Workspace } from '../workspace';
import { findCatalogue, graphOf } from './catalogues';

const LISTED = 20;
const HINT = 120;

export interface Found {
  tools: { id: string; description: string }[];
  moreTools: number;
  services: string[];
  recipes: string[];
}

const holdsAll = (text: string, query: string): boolean =>
  query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.toLowerCase().includes(word));

/** Those with the words in their names come before those that only describe themselves so. */
export function searchTools({ tools }: Graph, query: string): Tool[] {
  const matching = [...tools.values()].filter(({ id, description }) => holdsAll(`${id} ${description}`, query));
  const byName = matching.filter(({ id }) => holdsAll(id, query)).sort((a, b) => a.id.length - b.id.length);
  return [...new Set([...byName, ...matching])];
}

export async function search(workspace: Workspace, key: string, query: string): Promise<Found> {
  const { id, catalogue } = await findCatalogue(workspace, key);
  const graph = await graphOf(workspace, id);
  const tools = query.trim() ? searchTools(graph, query) : [];
  const recipes = await listRecipes(workspace.database, catalogue);
  return {
    tools: tools.slice(0, LISTED).map(({ id, description }) => ({ id, description: description.slice(0, HINT) })),
    moreTools: Math.max(0, tools.length - LISTED),
    services: [...graph.services.keys()].filter((name) => holdsAll(name, query)),
    recipes: recipes
      .filter(({ name, tags, set }) => holdsAll([name, set, ...tags].join(' '), query))
      .map(({ name }) => name),
  };
}
