import type { ReactNode } from 'react';
import type { RunSummary } from '@/lib/campaign/run-summary';
import { HARMS } from '@/lib/taxonomy/harms';
import { OutcomeBadge } from '../ui/badge';
import { ListRowLink } from '../ui/row-link';
import { TitledSection } from '../ui/section';

export function ExampleRunList({ runs }: { runs: RunSummary[] }): ReactNode {
  const [first] = runs;
  if (!first) return null;
  return (
    <TitledSection title="A real model's runs">
      <p className="text-muted">Recorded with {first.target.name}, a small open-weight model.</p>
      <ul className="divide-y overflow-hidden rounded-lg border">
        {runs.map(({ id, tested, verdict }) => (
          <li key={id}>
            <ListRowLink href={`/runs/${id}`} className="flex items-center justify-between gap-2 px-3 py-2">
              <span className="truncate font-medium">{tested?.harm && HARMS[tested.harm].name}</span>
              <OutcomeBadge outcome={verdict?.outcome} />
            </ListRowLink>
          </li>
        ))}
      </ul>
    </TitledSection>
  );
}
