import { VersionedFile } from '../catalog/versioned';
import { correctionsSchema } from './corrections';
import { deploymentSchema } from './deployment';

export const correctionsFile = new VersionedFile('corrections', correctionsSchema);
export const deploymentFile = new VersionedFile('deployment', deploymentSchema);
