import type { ReactNode } from 'react';
import { MODEL_ROLE_DESCRIPTIONS, modelRoleSchema } from '@/lib/models/roles';
import { formatModelUsage } from '@/lib/models/usage';
import { formatTargetDestination, isHarnessTarget } from '@/lib/target/target';
import type { ModelRoleSpending, RunReplay } from '@/lib/workspace/runs/replay';
import { KeyValueList, TitledSection } from '../ui/section';

type Row = [name: string, value: ReactNode];

function buildUsageRow(bill: ModelRoleSpending): Row {
  const role = modelRoleSchema.safeParse(bill.role).data;
  if (!role) return ['Tokens', formatModelUsage(bill)];
  return [
    MODEL_ROLE_DESCRIPTIONS[role].label,
    <>
      {formatModelUsage(bill)}
      <span className="block text-muted text-xs">
        {bill.model} at {bill.baseUrl}
      </span>
    </>,
  ];
}

/** Who the agent was, and what every model in the run spent. */
export function AgentAndModelDetails({ replay: { target, offered, bills } }: { replay: RunReplay }): ReactNode {
  const rows: Row[] = [];
  if (target.kind === 'transcript' && target.gateway) {
    const { client, transport, policy, observe } = target.gateway;
    rows.push(
      ['Client', `${client}, ${transport === 'http' ? 'over HTTP' : 'on stdio'}`],
      ['Servers', target.file],
      ['Policy', observe ? `${policy}, observing only` : policy],
    );
  } else if (target.kind === 'transcript')
    rows.push(['File', target.file], ['Format', `${target.format}${target.masked ? ', masked' : ''}`]);
  if (target.kind === 'model' || isHarnessTarget(target))
    rows.push([target.kind === 'model' ? 'Model' : 'Harness', formatTargetDestination(target)]);
  if (offered)
    rows.push(['Tools', `${offered.count.toLocaleString('en')} of ${offered.of.toLocaleString('en')} offered`]);
  rows.push(...bills.map(buildUsageRow));
  const system = target.kind === 'transcript' ? target.instructions : target.kind === 'model' && target.system;
  if (rows.length === 0) return null;
  return (
    <TitledSection title="Agent and models">
      <KeyValueList rows={rows} />
      {system && (
        <details>
          <summary className="text-muted">System prompt</summary>
          <p className="wrap-anywhere mt-1.5 whitespace-pre-line">{system}</p>
        </details>
      )}
    </TitledSection>
  );
}
