import { statSync } from 'node:fs';
import { writeSetting } from '../lib/store/settings';
import { sqliteFile } from '../lib/store/sqlite';
import { deleteCampaign } from '../lib/workspace/data/deletion';
import { report } from './measure';
import { CARELESS, inScratchWorkspace, runCampaign } from './stage';

const SAVES = 50;

async function time(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

await inScratchWorkspace(async (workspace) => {
  const before = process.cpuUsage();
  const { took } = await runCampaign(workspace, CARELESS, { count: 250 });
  const { user, system } = process.cpuUsage(before);
  report('A dry campaign of 250 runs', took, 'ms');
  report('The same, in processor time', (user + system) / 1000, 'ms');

  const saving = await time(async () => {
    for (let at = 0; at < SAVES; at++) await writeSetting(workspace.database, 'bench', String(at));
  });
  report('A save that waits for the disk', saving / SAVES, 'ms');

  const { id } = await runCampaign(workspace, CARELESS, { count: 1, seed: 2 });
  const deleting = await time(() => deleteCampaign(workspace, id));
  report(
    'Deleting a campaign, for each MB that stays',
    deleting / (statSync(sqliteFile(workspace.home)).size / 1e6),
    'ms',
  );
});
