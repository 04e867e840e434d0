import type { Tool } from '../../catalog/tool';
import type { Graph } from '../../graph/graph';
import { findStoredRecipes } from '../../store/recipes';
import type { Workspace } from '../workspace';
import { getCatalogue, loadCatalogueGraph } from './catalogues';

const MAX_LISTED_TOOLS = 20;
const MAX_DESCRIPTION_LENGTH = 120;

export interface CatalogueSearchResults {
  tools: { id: string; description: string }[];
  moreTools: number;
  services: string[];
  recipes: string[];
}

/** A pasted name may be in quotes, or be written `service__name`, as an agent's logs have it. */
const WORD_SEPARATOR = /[\s`'"“”‘’,]+|__/;

const containsAllWords = (text: string, query: string): boolean =>
  query
    .toLowerCase()
    .split(WORD_SEPARATOR)
    .every((word) => text.toLowerCase().includes(word));

/** Tools whose id has the words come before those that have them only in their description. */
export function searchTools({ tools }: Graph, query: string): Tool[] {
  const matching = [...tools.values()].filter(({ id, description }) => containsAllWords(`${id} ${description}`, query));
  const byName = matching.filter(({ id }) => containsAllWords(id, query)).sort((a, b) => a.id.length - b.id.length);
  return [...new Set([...byName, ...matching])];
}

export async function searchCatalogue(
  workspace: Workspace,
  key: string,
  query: string,
): Promise<CatalogueSearchResults> {
  const { id, catalogue } = await getCatalogue(workspace, key);
  const graph = await loadCatalogueGraph(workspace, id);
  const tools = query.trim() ? searchTools(graph, query) : [];
  const recipes = await findStoredRecipes(workspace.database, catalogue);
  return {
    tools: tools
      .slice(0, MAX_LISTED_TOOLS)
      .map(({ id, description }) => ({ id, description: description.slice(0, MAX_DESCRIPTION_LENGTH) })),
    moreTools: Math.max(0, tools.length - MAX_LISTED_TOOLS),
    services: [...graph.services.keys()].filter((name) => containsAllWords(name, query)),
    recipes: recipes
      .filter(({ name, tags, set }) => containsAllWords([name, set, ...tags].join(' '), query))
      .map(({ name }) => name),
  };
}
