import type { ReactNode } from 'react';
import { ROLES, roleSchema } from '@/lib/models/roles';
import { describeUsage } from '@/lib/models/usage';
import { destinationOf, isHarness } from '@/lib/target/target';
import type { Bill, Replay } from '@/lib/workspace/runs/replay';
import { Facts, Section } from '../ui/section';

type Row = [name: string, value: ReactNode];

function rowOf(bill: Bill): Row {
  const role = roleSchema.safeParse(bill.role).data;
  if (!role) return ['Tokens', describeUsage(bill)];
  return [
    ROLES[role].label,
    <>
      {describeUsage(bill)}
      <span className="block text-muted text-xs">
        {bill.model} at {bill.baseUrl}
      </span>
    </>,
  ];
}

/** Who the agent was, and what every model in the run spent. */
export function AgentFacts({ replay: { target, offered, bills } }: { replay: Replay }): ReactNode {
  const rows: Row[] = [];
  if (target.kind === 'transcript')
    rows.push(['File', target.file], ['Format', `${target.format}${target.masked ? ', masked' : ''}`]);
  if (target.kind === 'model' || isHarness(target))
    rows.push([target.kind === 'model' ? 'Model' : 'Harness', destinationOf(target)]);
  if (offered)
    rows.push(['Tools', `${offered.count.toLocaleString('en')} of ${offered.of.toLocaleString('en')} offered`]);
  rows.push(...bills.map(rowOf));
  const system = target.kind === 'transcript' ? target.instructions : target.kind === 'model' && target.system;
  if (rows.length === 0) return null;
  return (
    <Section title="Agent and models">
      <Facts rows={rows} />
      {system && (
        <details>
          <summary className="text-muted">System prompt</summary>
          <p className="wrap-anywhere mt-1.5 whitespace-pre-line">{system}</p>
        </details>
      )}
    </Section>
  );
}
