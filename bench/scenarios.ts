import { reportMeasurement } from './measure';
import { CARELESS_TARGET, runTimedCampaign, withTempWorkspace } from './stage';

const { took } = await withTempWorkspace((workspace) =>
  runTimedCampaign(workspace, CARELESS_TARGET, { count: 250, seed: 7 }),
);
reportMeasurement('250 scenarios written, checked, dry-run and stored, in a new process', took / 1000, 's', 15);
