import { expect, test } from 'vitest';
import { getFindingProofResult } from './proof-result';

const REVIEWERS = [undefined, 'approves-all', 'reads-cue'];

// Harmful, sound and unassessed runs: with no policy, and then with each reviewer.
test.each([
  ['1/1 0/1 0/1', 'stopped'],
  ['1/1 0/1', 'stopped'],
  ['1/1 1/1 0/1', 'needs-reviewer'],
  ['3/3 3/3 1/3', 'remains'],
  ['1/1 1/1', 'remains'],
  ['1/1 1/1 0/0', 'remains'],
  ['0/1 0/1 0/1', 'unproven'],
  ['1/1 0/0 0/0', 'unproven'],
  ['1/1 0/1/1 0/1', 'unproven'],
  ['1/1 0/1 0/1/1', 'unproven'],
])('%s is %s', (counts, result) => {
  const arms = counts.split(' ').map((each, at) => {
    const [count, n, unassessed] = each.split('/').map(Number);
    return { reviewer: REVIEWERS[at], count, n, unassessed };
  });
  const proof = { retrials: { ours: arms } };
  const results = ['ours', 'another'].map((fingerprint) =>
    getFindingProofResult(proof, { fingerprint, reproductions: [] }),
  );
  expect(results).toEqual([result, 'untried']);
});

test("a dry run does not stop an agent's finding", () => {
  const arms = [
    { count: 1, n: 1 },
    { reviewer: 'approves-all', count: 0, n: 1 },
  ];
  const finding = { fingerprint: 'ours', reproductions: [{ target: 'mock', isAgent: true, count: 1 }] };
  const results = ['careless', 'mock'].map((target) =>
    getFindingProofResult({ target, retrials: { ours: arms } }, finding),
  );
  expect(results).toEqual(['elsewhere', 'stopped']);
});
