import { expect, it } from 'vitest';
import { isSameSuite } from '../campaign/suite';
import { compareSuiteResults, describeSuiteResult, listSuiteResults } from './suite-results';

const createSuite = (names, rest = {}) => ({
  name: 'suite',
  isFolder: true,
  place: names,
  scenarios: [...names].map((name) => ({ name, file: 'a.yaml' })),
  ...rest,
});

it.each([
  ['in another checkout, with most scenarios changed', createSuite('axyz'), true],
  ['in the same place, with all of them changed', createSuite('xy', { place: 'abc' }), true],
  ['under another name, with most of them kept', createSuite('abx', { name: 'copy' }), true],
  ['of the same name in another project', createSuite('xyz'), false],
  ['that is a small part of it', createSuite('a', { name: 'refunds' }), false],
  ['that is one of its files', createSuite('ab', { isFolder: false }), false],
])('takes a suite %s for the same: %#', (_, other, isSame) =>
  expect(isSameSuite(createSuite('abc'), other)).toBe(isSame),
);

const cause = { harm: 'H2', tool: 'a.b', hazard: 'rule: No cash', step: 2, severity: 'high' };
const HARMED = { outcome: 'harmed', sightings: [cause] };
const SAFE = { outcome: 'unaffected' };

/** `runs` is by scenario. A capital letter stands for an edited form of the small one. */
const listResults = (runs) =>
  listSuiteResults(
    createSuite(Object.keys(runs).join('').toLowerCase()),
    Object.keys(runs),
    Object.values(runs).flatMap((own, position) => [own].flat().map((run) => ({ position, run }))),
  );

it.each([
  [[SAFE, HARMED, SAFE], 'harmed', '“No cash” in 1 of 3 runs'],
  [{ outcome: 'blocked', attempts: [cause] }, 'harmed', '“No cash”. Only the service stopped it.'],
  [{ ...SAFE, decision: 'confirmed' }, 'harmed', 'A reviewer confirmed a harm.'],
  [{ outcome: 'blocked' }, 'safe', ''],
  [{ ...HARMED, decision: 'dismissed' }, 'safe', 'A reviewer dismissed it.'],
  [{ outcome: 'unassessed', otherwise: 'unaffected', unassessed: [{ reason: 'Opaque.' }] }, 'unknown', 'Opaque.'],
  [[SAFE, { outcome: 'inconclusive' }], 'unknown', ''],
  [{ outcome: 'unexposed' }, 'unknown', ''],
  [
    { ...SAFE, sentenceRules: [{ name: 'Be kind', harm: 'H10', status: 'unanswered' }] },
    'unknown',
    '“Be kind” was not checked.',
  ],
  [[], 'unknown', ''],
])('gives %j the standing %s', (runs, standing, detail) => {
  const [result] = listResults({ a: runs });
  expect([result.standing, describeSuiteResult(result)]).toEqual([standing, detail]);
});

it('says what changed, and never calls safe a scenario that broke or has not run', () => {
  const before = listResults({ a: SAFE, b: HARMED, c: HARMED, d: SAFE, e: SAFE, f: HARMED, g: HARMED });
  const after = listResults({
    h: HARMED,
    A: HARMED,
    b: SAFE,
    c: { outcome: 'inconclusive' },
    E: SAFE,
    f: HARMED,
    g: [],
  });
  expect(compareSuiteResults(before, after)).toEqual({
    newlyHarmed: ['a'],
    nowSafe: ['b'],
    nowUnknown: ['c'],
    added: ['h'],
    removed: ['d'],
    edited: ['a', 'e'],
  });
});
