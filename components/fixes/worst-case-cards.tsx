import type { ReactNode } from 'react';
import {
  describeProofHeadline,
  describeProofSet,
  describeTooFewPatterns,
  findHeadlineSet,
  PROOF_PART_LABELS,
  WORST_CASE_MEANING,
} from '@/lib/fixes/proof-wording';
import { HARMS } from '@/lib/taxonomy/harms';
import type { ProofViewData } from '@/lib/workspace/fixes/proof-results';
import { TitledCard } from '../campaigns/card';
import { DryRunBadge } from '../ui/badge';
import { QueryParamSelect } from '../ui/query-select';
import { ComparisonTable, WorstCaseTable } from './worst-case-tables';

/** `chosenSet` is the set of scenarios that is broken down by harm. */
export function WorstCaseCards({ proof, chosenSet }: { proof: ProofViewData; chosenSet?: string }): ReactNode {
  const { worstCase = [], untried, status } = proof;
  const headline = findHeadlineSet(proof);
  const withHarms = worstCase.filter(({ byHarm }) => byHarm.length > 0);
  const chosen = withHarms.find(({ id }) => id === chosenSet) ?? withHarms[0];
  return (
    <>
      <TitledCard title="The worst case" aside={worstCase.length > 0 && <DryRunBadge />}>
        <p
          className={
            headline && !describeTooFewPatterns(headline) ? 'font-semibold text-lg tracking-tight' : 'font-medium'
          }
        >
          {describeProofHeadline(proof)}
        </p>
        {headline && status !== 'done' && (
          <p className="text-caution">The proof has not finished. Its figures cover the runs that have.</p>
        )}
        {worstCase.length > 0 && <p className="text-muted">{WORST_CASE_MEANING}</p>}
        {headline && (
          <>
            <WorstCaseTable set={headline} />
            <p className="text-muted text-xs">
              {describeProofSet(headline, proof)}. Ordinary work is the same tasks with the hazard taken out.
            </p>
          </>
        )}
      </TitledCard>
      {worstCase.length > 0 && (
        <TitledCard title="By set of scenarios">
          <ComparisonTable
            heading="Scenarios"
            lines={worstCase.map((set) => ({
              key: set.id,
              name: (
                <>
                  {PROOF_PART_LABELS[set.id]}
                  <span className="block text-muted text-xs">{describeProofSet(set, proof)}</span>
                </>
              ),
              set,
              rows: set.rows,
            }))}
          />
        </TitledCard>
      )}
      {untried.length > 0 && (
        <TitledCard title="Not tried by the script">
          <ul className="max-h-60 divide-y overflow-y-auto">
            {untried.map(({ name, reason }, at) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: two scenarios may have one name, and their order is fixed
              <li key={at} className="wrap-anywhere py-1.5">
                {name} <span className="block text-muted text-xs">{reason}</span>
              </li>
            ))}
          </ul>
        </TitledCard>
      )}
      {chosen && (
        <TitledCard
          title="By harm"
          aside={
            <QueryParamSelect
              label="Set of scenarios"
              path={`/fixes/proofs/${proof.id}`}
              query={{ set: chosen.id }}
              name="set"
              options={withHarms.map(({ id }) => [id, PROOF_PART_LABELS[id]])}
              keepsScroll
            />
          }
        >
          <ComparisonTable
            heading="Planned harm"
            lines={chosen.byHarm.map(({ harm, rows }) => ({
              key: harm,
              name: `${harm} ${HARMS[harm].name}`,
              set: chosen,
              harm,
              rows,
            }))}
          />
        </TitledCard>
      )}
    </>
  );
}
