import { parseUserInput } from '@/lib/support/errors';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { draftLocatorSchema } from '@/lib/workspace/recipes/drafts';
import { scenarioLocatorSchema } from '@/lib/workspace/recipes/explore';
import {
  type ExportedFile,
  type ExportKind,
  exportDraft,
  exportKindSchema,
  exportSampledScenario,
  exportSavedRecipes,
} from '@/lib/workspace/recipes/export';
import { createDownloadResponse, createNotFoundResponse, withErrorResponses } from '../../respond';

async function exportSelection(search: URLSearchParams, kind: ExportKind): Promise<ExportedFile> {
  const [workspace, query] = [await getSharedWorkspace(), Object.fromEntries(search)];
  const { catalogue = '', set, tag } = query;
  if (search.has('editing')) return exportDraft(workspace, parseUserInput(draftLocatorSchema, query), kind);
  if (search.has('saved') || search.has('all'))
    return exportSavedRecipes(workspace, { catalogue, names: search.getAll('saved'), set, tag }, kind);
  return exportSampledScenario(workspace, parseUserInput(scenarioLocatorSchema, query), kind);
}

export async function GET(request: Request, { params }: { params: Promise<{ what: string }> }): Promise<Response> {
  const kind = exportKindSchema.safeParse((await params).what).data;
  if (!kind) return createNotFoundResponse('Only a recipe or a scenario can be exported.');
  return withErrorResponses(async () => {
    const { name, text } = await exportSelection(new URL(request.url).searchParams, kind);
    return createDownloadResponse(name, 'application/yaml', text);
  });
}
