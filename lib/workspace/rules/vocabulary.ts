import { buildCompletionVocabulary } from '../../rules/completion/vocabulary';
import type { ScenarioVocabulary } from '../../scenario/completion/complete';
import { getScenarioJsonSchema } from '../../scenario/files/text';
import { getCatalogue, loadCatalogueGraph } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';

export async function loadCompletionVocabulary(workspace: Workspace, key: string): Promise<ScenarioVocabulary> {
  const graph = await loadCatalogueGraph(workspace, (await getCatalogue(workspace, key)).id);
  return { ...buildCompletionVocabulary(graph), schema: getScenarioJsonSchema() };
}
