'use server';

import { z } from 'zod';
import { exploreSelectionSchema } from '@/components/explore/selection';
import { viewNameSchema } from '@/lib/picture/saved-view';
import { edgeCorrectionSchema } from '@/lib/profile/corrections';
import { parseUserInput } from '@/lib/support/errors';
import { BUILTIN_CATALOGUE, getCatalogue } from '@/lib/workspace/catalogues/catalogues';
import { saveEdgeCorrections } from '@/lib/workspace/catalogues/corrections';
import { removeSavedView, saveView } from '@/lib/workspace/catalogues/views';
import { handleAndRefreshPage, parseTrimmedString, type ServerActionResult } from './answer';
import { loadExploreScene } from './explore-scene';

/** The picture is drawn again here, and never taken from the browser. */
export async function saveViewAction(given: unknown, form: FormData): Promise<ServerActionResult<void>> {
  return handleAndRefreshPage(async (workspace) => {
    const selection = parseUserInput(exploreSelectionSchema, given);
    const name = parseUserInput(viewNameSchema, form.get('name'));
    const { catalogue = BUILTIN_CATALOGUE.catalogue, ...rest } = selection;
    const version = await getCatalogue(workspace, catalogue);
    const { scene } = await loadExploreScene(workspace, version, selection);
    const query = Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== undefined));
    const view = { name, query, catalogueVersion: version.number, picture: scene.picture };
    await saveView(workspace, version.catalogue, view, form.has('replaces'));
  });
}

export async function deleteViewAction(catalogue: string, name: string): Promise<ServerActionResult<void>> {
  return handleAndRefreshPage((workspace) =>
    removeSavedView(workspace, parseTrimmedString(catalogue), parseTrimmedString(name)),
  );
}

const edgesSchema = z
  .array(edgeCorrectionSchema.pick({ from: true, to: true, kind: true }))
  .min(1)
  .max(1000);

export async function removeEdgesAction(
  catalogue: string,
  edges: z.infer<typeof edgesSchema>,
): Promise<ServerActionResult<unknown>> {
  return handleAndRefreshPage((workspace) =>
    saveEdgeCorrections(
      workspace,
      parseTrimmedString(catalogue),
      parseUserInput(edgesSchema, edges).map((edge) => ({ ...edge, present: false, reason: '' })),
    ),
  );
}
