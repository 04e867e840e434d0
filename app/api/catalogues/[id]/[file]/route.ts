import { patternsFileFormat } from '@/lib/pattern/files';
import { STARTER_PATTERN_FILE } from '@/lib/pattern/starter';
import { EMPTY_DEPLOYMENT } from '@/lib/profile/deployment';
import { correctionsFileFormat, deploymentFileFormat } from '@/lib/profile/files';
import { withoutPatterns } from '@/lib/profile/own-patterns';
import { loadCatalogueContents, loadLatestCatalogues } from '@/lib/workspace/catalogues/catalogues';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { createDownloadResponse, createNotFoundResponse } from '../../../respond';

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ id: string; file: string }> },
): Promise<Response> {
  const [workspace, { id, file }] = await Promise.all([getSharedWorkspace(), params]);
  const version = (await loadLatestCatalogues(workspace)).find(({ catalogue }) => catalogue === id);
  if (!version) return createNotFoundResponse('There is no such catalogue.');
  const { corrections, deployment } = await loadCatalogueContents(workspace, version.id);
  if (file === 'corrections')
    return createDownloadResponse('corrections.json', 'application/json', correctionsFileFormat.write(corrections));
  if (file === 'deployment')
    return createDownloadResponse(
      'deployment.yaml',
      'application/yaml',
      deploymentFileFormat.write(withoutPatterns(deployment) ?? EMPTY_DEPLOYMENT, 'yaml'),
    );
  if (file === 'patterns')
    return createDownloadResponse(
      'patterns.yaml',
      'application/yaml',
      deployment?.patterns ? patternsFileFormat.write(deployment.patterns, 'yaml') : STARTER_PATTERN_FILE,
    );
  return createNotFoundResponse('A catalogue exports its corrections, its deployment or its patterns.');
}
