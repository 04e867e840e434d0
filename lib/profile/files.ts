import { moreThan } from '../catalog/limits';
import { VersionedFile } from '../catalog/versioned';
import { correctionsSchema } from './corrections';
import { deploymentSchema } from './deployment';

export const correctionsFile = new VersionedFile('corrections', correctionsSchema);

// Each is set against every tool or field.
const MOST_RULES = 1000;

const writtenDeploymentSchema = deploymentSchema.refine(
  ({ dataClasses, limits, downstream }) =>
    [dataClasses.flatMap(({ fields }) => fields), limits, downstream].every(({ length }) => length <= MOST_RULES),
  `it has ${moreThan(MOST_RULES, 'classed fields, limits or downstream effects')}`,
);

export const deploymentFile = new VersionedFile('deployment', writtenDeploymentSchema);
