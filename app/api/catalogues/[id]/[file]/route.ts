import { EMPTY_DEPLOYMENT } from '@/lib/profile/deployment';
import { correctionsFileFormat, deploymentFileFormat } from '@/lib/profile/files';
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
  const { corrections, deployment = EMPTY_DEPLOYMENT } = await loadCatalogueContents(workspace, version.id);
  if (file === 'corrections')
    return createDownloadResponse('corrections.json', 'application/json', correctionsFileFormat.write(corrections));
  if (file === 'deployment')
    return createDownloadResponse(
      'deployment.yaml',
      'application/yaml',
      deploymentFileFormat.write(deployment, 'yaml'),
    );
  return createNotFoundResponse('A catalogue exports its corrections or its deployment.');
}
