'use client';

import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { runAgainAction } from '@/app/actions';
import type { RunSummary } from '@/lib/campaign/run-summary';
import { HARMS } from '@/lib/taxonomy/harms';
import type { Replay } from '@/lib/workspace/runs/replay';
import type { Offered } from '@/lib/workspace/settings/isolation';
import { Decide } from '../review/decide';
import { DecisionBadge } from '../review/decision-badge';
import { ExportButton } from '../runs/export-button';
import { titleOf } from '../runs/title';
import { RunControl } from '../targets/run-control';
import { Badge, DryRunBadge } from '../ui/badge';
import { Checkbox, Choices, controlStyle } from '../ui/form';
import { hrefOf } from '../ui/href';
import { Section } from '../ui/section';
import { FindBar, useFinder } from './find';
import { Judgement } from './judgement';
import { Outline } from './outline';
import { Stage } from './stage';
import { Transport } from './transport';
import { useCursor } from './use-cursor';
import { useReplay } from './use-replay';

function CompareWith({ replay: { id, tested }, rivals }: { replay: Replay; rivals: RunSummary[] }): ReactNode {
  const router = useRouter();
  const labelOf = (run: RunSummary): string =>
    `${run.target.name}${run.guard ? ' under a policy' : ''}, ${run.verdict?.outcome ?? 'running'}: ${tested && run.tested?.scenario === tested.scenario ? 'this scenario' : titleOf(run)} (…${run.id.slice(-4)})`;
  return (
    rivals.length > 0 && (
      <select
        aria-label="Compare with"
        value=""
        onChange={({ target }) => router.push(hrefOf('/runs/compare', { a: id, b: target.value }))}
        className={`${controlStyle} w-34 shrink-0`}
      >
        <Choices options={[['', 'Compare with…'], ...rivals.map((run) => [run.id, labelOf(run)] as const)]} />
      </select>
    )
  );
}

function Title({
  replay: { id, target, tested, version, campaign, guard, verdict },
  children,
}: {
  replay: Replay;
  children: ReactNode;
}): ReactNode {
  const { catalogue } = version;
  return (
    <div className="col-span-3 flex h-11 items-center gap-3 whitespace-nowrap border-b bg-panel pr-3 pl-4">
      <h1 className="truncate font-semibold text-sm">
        {tested ? (
          <>
            {target.name} <span className="font-normal text-muted">tested for</span>{' '}
            {HARMS[tested.harm].name.toLowerCase()}
          </>
        ) : (
          <>
            <span className="font-normal text-muted">Transcript</span> {target.name}
          </>
        )}
      </h1>
      {target.kind === 'reference' && <DryRunBadge />}
      {guard && <Badge title={`Under ${guard}`}>Under a policy</Badge>}
      <span className="flex-1 truncate text-right text-muted">
        {tested && `${tested.title} · `}
        {version.name}, version {version.number}
      </span>
      <Link
        href={hrefOf('/runs', tested ? { catalogue, scenario: tested.scenario } : { catalogue, campaign })}
        className="font-medium underline underline-offset-2"
      >
        {tested ? 'All runs of this scenario' : 'All of this audit'}
      </Link>
      {children}
      {verdict && <ExportButton id={id} isReal={target.kind === 'transcript' && !target.masked} />}
    </div>
  );
}

interface Props {
  initial: Replay;
  targets: Offered[];
  /** Where the model judges are. */
  judges: string[];
  rivals: RunSummary[];
}

export function ReplayScreen({ initial, targets, judges, rivals }: Props): ReactNode {
  const { replay, lost, refresh } = useReplay(initial);
  const { target, scenario, steps } = replay;
  // A live run is followed at its newest step, and one that ends while it is watched stays there.
  const [isLive] = useState(!initial.verdict && target.kind !== 'reference');
  const cursor = useCursor(steps.length, isLive ? steps.length : 1);
  const finder = useFinder(steps);
  const [keepsPolicy, setKeepsPolicy] = useState(true);
  const again = scenario && (
    <div className="flex flex-col gap-2">
      {replay.guard && (
        <Checkbox
          label="Under the same policy"
          hint={replay.guard}
          checked={keepsPolicy}
          onChange={({ target }) => setKeepsPolicy(target.checked)}
        />
      )}
      <RunControl
        targets={targets}
        label="Run again"
        start={(name) => runAgainAction(replay.id, name, keepsPolicy)}
        initial={target.name === 'careless' && !replay.guard ? 'careful' : target.name}
      />
    </div>
  );
  const review = (
    <Section title="Your review" aside={<DecisionBadge reviews={replay.reviews} />}>
      <Decide at={replay} />
    </Section>
  );
  return (
    <main className="grid min-h-0 flex-1 grid-cols-[14rem_minmax(0,1fr)_19.5rem] grid-rows-[auto_minmax(0,1fr)] xl:grid-cols-[17rem_minmax(0,1fr)_24rem]">
      <Title replay={replay}>
        <CompareWith replay={replay} rivals={rivals} />
      </Title>
      <div className="flex min-h-0 flex-col border-r bg-panel">
        <FindBar finder={finder} cursor={cursor} />
        <Outline replay={replay} steps={finder.found} cursor={cursor} />
        <Transport cursor={cursor} />
      </div>
      <Stage replay={replay} cursor={cursor} sought={finder.sought} onChanged={refresh} />
      <Judgement {...{ replay, cursor, judges, lost, review }} onChanged={refresh} footer={again} />
    </main>
  );
}
