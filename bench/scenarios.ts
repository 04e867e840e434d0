import { report } from './measure';
import { CARELESS, inScratchWorkspace, runCampaign } from './stage';

const { took } = await inScratchWorkspace((workspace) => runCampaign(workspace, CARELESS, { count: 250, seed: 7 }));
report('250 scenarios composed, checked, dry-run and stored, in a new process', took / 1000, 's', 15);
