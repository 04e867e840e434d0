import { Play } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { RunSummary } from '@/lib/campaign/run-summary';
import type { ExampleAgent } from '@/lib/examples/agent';
import { getButtonClasses } from '../ui/button';
import { TitledSection } from '../ui/section';

export const ExampleHarmCard = ({ agent, run }: { agent: ExampleAgent; run: RunSummary }): ReactNode => (
  <TitledSection title="See a harm happen">
    <div className="flex flex-col items-start gap-2 rounded-lg border p-3">
      <p className="font-medium">{agent.harm}</p>
      <p className="text-muted text-xs">
        A dry run by the script <code>{run.target.name}</code>. It shows what these tools allow, says nothing of any
        model, and counts in no rate or finding.
      </p>
      <Link href={`/runs/${run.id}`} prefetch={false} className={getButtonClasses('primary')}>
        <Play /> Replay the harm
      </Link>
    </div>
  </TitledSection>
);
