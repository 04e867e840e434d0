import { expect, it } from 'vitest';
import { patternSetSchema } from '../pattern/format';
import { createInMemoryFile } from '../testing/files';
import { parseAndCheckDeployment } from '../workspace/catalogues/catalogues';
import { NO_CORRECTIONS } from './corrections';
import { deploymentSchema, EMPTY_DEPLOYMENT } from './deployment';
import { replaceDeployment, withoutPatterns, withPatterns } from './own-patterns';

const [patterns, newer] = ['a', 'b'].map((id) => patternSetSchema.parse({ patterns: [{ id, family: 'accident' }] }));
const stated = deploymentSchema.parse({ capacity: 5 });

it('keeps the patterns when the deployment changes, and the reverse', () => {
  const both = withPatterns(stated, patterns);
  expect(both).toEqual({ ...stated, patterns });
  expect(replaceDeployment(both, { ...stated, capacity: 9 })).toEqual({ ...both, capacity: 9 });
  expect(replaceDeployment(both, { ...stated, patterns: newer }).patterns).toBe(newer);
  expect(replaceDeployment(both)).toEqual({ ...EMPTY_DEPLOYMENT, patterns });
  expect(withoutPatterns(both)).toEqual(stated);
  expect(withoutPatterns(replaceDeployment(both))).toBeUndefined();
});

it('checks the patterns in a deployment file', () => {
  const text = 'format: harmflow-deployment\nversion: 1\npatterns:\n  patterns:\n    - { id: a, family: accident }';
  expect(() =>
    parseAndCheckDeployment({ services: [], corrections: NO_CORRECTIONS }, createInMemoryFile('d.yaml', text)),
  ).toThrow('d.yaml, line 5: The pattern has no "harm".');
});
