import { describeCountOverLimit } from '../catalog/limits';
import { VersionedFileFormat } from '../catalog/versioned';
import { graphCorrectionsSchema } from './corrections';
import { deploymentSchema } from './deployment';

export const correctionsFileFormat = new VersionedFileFormat('corrections', graphCorrectionsSchema);

// Each rule is compared with every tool or field, so their number is limited.
export const MAX_DEPLOYMENT_RULES = 1000;

const writtenDeploymentSchema = deploymentSchema.refine(
  ({ dataClasses, limits, downstream, rules = [] }) =>
    [dataClasses.flatMap(({ fields }) => fields), limits, downstream, rules].every(
      ({ length }) => length <= MAX_DEPLOYMENT_RULES,
    ),
  `it has ${describeCountOverLimit(MAX_DEPLOYMENT_RULES, 'classed fields, limits, downstream effects or rules')}`,
);

export const deploymentFileFormat = new VersionedFileFormat('deployment', writtenDeploymentSchema, {
  literalKeys: ['rules', 'patterns'],
});
