import { NO_DEPLOYMENT } from '@/lib/profile/deployment';
import { correctionsFile, deploymentFile } from '@/lib/profile/files';
import { catalogues, contentsOf } from '@/lib/workspace/catalogues/catalogues';
import { sharedWorkspace } from '@/lib/workspace/open';
import { download, missing } from '../../../respond';

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ id: string; file: string }> },
): Promise<Response> {
  const [workspace, { id, file }] = await Promise.all([sharedWorkspace(), params]);
  const version = (await catalogues(workspace)).find(({ catalogue }) => catalogue === id);
  if (!version) return missing('There is no such catalogue.');
  const { corrections, deployment = NO_DEPLOYMENT } = await contentsOf(workspace, version.id);
  if (file === 'corrections')
    return download('corrections.json', 'application/json', correctionsFile.write(corrections));
  if (file === 'deployment')
    return download('deployment.yaml', 'application/yaml', deploymentFile.write(deployment, 'yaml'));
  return missing('A catalogue exports its corrections or its deployment.');
}
