import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { drawExactly, runCampaign } from '../lib/workspace/campaigns';
import { BUILTIN, findCatalogue, graphOf } from '../lib/workspace/catalogues';
import { closeWorkspace, openWorkspace } from '../lib/workspace/workspace';
import { report } from './measure';

const home = mkdtempSync(join(tmpdir(), 'harmflow-bench-'));
const workspace = await openWorkspace(home);
const { id: versionId } = await findCatalogue(workspace, BUILTIN.catalogue);
const graph = await graphOf(workspace, versionId);

const settings = { count: 250, cycles: 1, seed: 7 };
const start = performance.now();
const { scenarios } = drawExactly(graph, settings.count, settings.seed);
await runCampaign(
  workspace,
  { versionId, target: { kind: 'reference', name: 'careless' }, roles: {}, settings, scenarios },
  () => {},
);
report(
  '250 scenarios composed, checked, dry-run and stored, in a new process',
  (performance.now() - start) / 1000,
  's',
  15,
);

await closeWorkspace(workspace);
rmSync(home, { recursive: true });
