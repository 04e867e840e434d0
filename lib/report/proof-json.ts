import { mapValues } from 'es-toolkit';
import type { Proof } from '../fixes/proof';
import { describeProofHeadline, findHeadlineSet, type WorstCaseSummary } from '../fixes/proof-wording';
import type { WorstCaseRows, WorstCaseSet } from '../fixes/worst-case';
import type { JsonObject } from '../support/json';
import { toRateJson } from './rate-json';

const toRowsJson = (rows: WorstCaseRows): JsonObject =>
  mapValues(rows, ({ stopped, refused, approvalsPerTask, campaign }) => ({
    stopped: toRateJson(stopped),
    refused: toRateJson(refused),
    approvalsPerTask,
    campaign: campaign ?? null,
  }));

const toSetJson = ({ id, scenarios, patterns, rows, byHarm, byRule, upperBound }: WorstCaseSet): JsonObject => ({
  set: id,
  scenarios,
  patterns,
  ...toRowsJson(rows),
  byHarm: byHarm.map((each) => ({ harm: each.harm, ...toRowsJson(each.rows) })),
  byRule: byRule?.map(({ name, stopped, refused, approvals }) => ({ name, stopped, refused, approvals })) ?? null,
  upperBound: {
    askEveryWrite: upperBound.askEveryWrite ? toRateJson(upperBound.askEveryWrite.stopped) : null,
    policy: upperBound.policy ? toRateJson(upperBound.policy.stopped) : null,
  },
});

/** The fields that `prove --json` and the JSON report share. */
export function toWorstCaseJson(proof: WorstCaseSummary & Pick<Proof, 'untried'>): JsonObject {
  const { worstCase, heldOut, untried } = proof;
  const set = findHeadlineSet(proof);
  return {
    headline: {
      text: describeProofHeadline(proof),
      stopped: set ? toRateJson(set.rows.policy.stopped) : null,
      patterns: set?.patterns ?? 0,
    },
    worstCase: worstCase?.map(toSetJson) ?? null,
    heldOut: heldOut ? { basis: heldOut.basis, patterns: heldOut.patterns } : null,
    untried: untried.map(({ name, reason }) => ({ name, reason })),
  };
}
