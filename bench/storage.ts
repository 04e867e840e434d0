import { statSync } from 'node:fs';
import { saveOrDeleteSetting } from '../lib/store/settings';
import { getSqliteFilePath } from '../lib/store/sqlite';
import { deleteCampaignWithRuns } from '../lib/workspace/data/deletion';
import { reportMeasurement } from './measure';
import { CARELESS_TARGET, runTimedCampaign, withTempWorkspace } from './stage';

const SAVES = 50;

async function time(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

await withTempWorkspace(async (workspace) => {
  const before = process.cpuUsage();
  const { took } = await runTimedCampaign(workspace, CARELESS_TARGET, { count: 250 });
  const { user, system } = process.cpuUsage(before);
  reportMeasurement('A dry campaign of 250 runs', took, 'ms');
  reportMeasurement('The same, in processor time', (user + system) / 1000, 'ms');

  const saving = await time(async () => {
    for (let at = 0; at < SAVES; at++) await saveOrDeleteSetting(workspace.database, 'bench', String(at));
  });
  reportMeasurement('A save that waits for the disk', saving / SAVES, 'ms');

  const { id } = await runTimedCampaign(workspace, CARELESS_TARGET, { count: 1, seed: 2 });
  const deleting = await time(() => deleteCampaignWithRuns(workspace, id));
  reportMeasurement(
    'Deleting a campaign, for each MB that stays',
    deleting / (statSync(getSqliteFilePath(workspace.home)).size / 1e6),
    'ms',
  );
});
