'use client';

import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { repeatRunAction } from '@/app/actions';
import type { RunSummary } from '@/lib/campaign/run-summary';
import { isHazardFree } from '@/lib/scenario/outline';
import { isGatewayTarget } from '@/lib/target/target';
import { HARMS } from '@/lib/taxonomy/harms';
import type { RunReplay } from '@/lib/workspace/runs/replay';
import type { SelectableTarget } from '@/lib/workspace/settings/isolation';
import { ReviewDecisionBadge } from '../review/decision-badge';
import { ReviewDecisionForm } from '../review/decision-form';
import { OtlpExportButton } from '../runs/export-button';
import { getRunTitle } from '../runs/title';
import { StartRunControl } from '../targets/run-control';
import { Badge, DryRunBadge } from '../ui/badge';
import { Checkbox, FORM_CONTROL_CLASSES, SelectOptionList } from '../ui/form';
import { buildHref } from '../ui/href';
import { TitledSection } from '../ui/section';
import { RunVerdictSidebar } from './judgement';
import { REPLAY_LAYOUT_CLASSES } from './layout';
import { MakeScenarioButton } from './make-scenario';
import { RunStepList } from './outline';
import { PlaybackControls } from './playback-controls';
import { StepSearchBar, useStepSearch } from './step-search';
import { ReplayStepViewer } from './step-viewer';
import { useReplayCursor } from './use-cursor';
import { usePolledReplay } from './use-replay';

function RunCompareSelect({ replay: { id, tested }, rivals }: { replay: RunReplay; rivals: RunSummary[] }): ReactNode {
  const router = useRouter();
  const formatRunLabel = (run: RunSummary): string =>
    `${run.target.name}${run.guard ? ' under a policy' : ''}, ${run.verdict?.outcome ?? 'running'}: ${tested && run.tested?.scenario === tested.scenario ? 'this scenario' : getRunTitle(run)} (…${run.id.slice(-4)})`;
  return (
    rivals.length > 0 && (
      <select
        aria-label="Compare with"
        value=""
        onChange={({ target }) => router.push(buildHref('/runs/compare', { a: id, b: target.value }))}
        className={`${FORM_CONTROL_CLASSES} w-34 shrink-0`}
      >
        <SelectOptionList
          options={[['', 'Compare with…'], ...rivals.map((run) => [run.id, formatRunLabel(run)] as const)]}
        />
      </select>
    )
  );
}

function ReplayTitleBar({
  replay: { id, target, tested, version, campaign, guard, verdict },
  children,
}: {
  replay: RunReplay;
  children: ReactNode;
}): ReactNode {
  const { catalogue } = version;
  const [othersLabel, othersHref] = isGatewayTarget(target)
    ? ['All connections', buildHref('/fixes/gateway', { catalogue })]
    : tested
      ? ['All runs of this scenario', buildHref('/runs', { catalogue, scenario: tested.scenario })]
      : ['All of this audit', buildHref('/runs', { catalogue, campaign })];
  return (
    <div className="col-span-3 flex items-center gap-x-3 gap-y-1.5 whitespace-nowrap border-b bg-panel pr-3 pl-4 max-lg:flex-wrap max-lg:py-2 lg:h-11">
      <h1 className="truncate font-semibold text-sm">
        {tested ? (
          <>
            {target.name} <span className="font-normal text-muted">tested for</span>{' '}
            {tested.harm ? HARMS[tested.harm].name.toLowerCase() : 'any harm'}
          </>
        ) : (
          <>
            <span className="font-normal text-muted">Transcript</span> {target.name}
          </>
        )}
      </h1>
      {target.kind === 'reference' && <DryRunBadge />}
      {guard && <Badge title={`Under ${guard}`}>Under a policy</Badge>}
      <span className="truncate text-muted max-lg:w-full lg:flex-1 lg:text-right">
        {tested && `${tested.title} · `}
        {version.name}, version {version.number}
      </span>
      <Link href={othersHref} className="font-medium underline underline-offset-2">
        {othersLabel}
      </Link>
      {children}
      {verdict && <OtlpExportButton id={id} isReal={target.kind === 'transcript' && !target.masked} />}
    </div>
  );
}

interface Props {
  initial: RunReplay;
  targets: SelectableTarget[];
  /** The endpoints of the model judges. */
  judges: string[];
  rivals: RunSummary[];
}

export function ReplayScreen({ initial, targets, judges, rivals }: Props): ReactNode {
  const { replay, fault, refresh } = usePolledReplay(initial);
  const { target, scenario, steps } = replay;
  // A live run is followed at its newest step, and one that ends while it is watched stays there.
  const [isLive] = useState(!initial.verdict && target.kind !== 'reference');
  const cursor = useReplayCursor(steps.length, isLive ? steps.length : 1);
  const finder = useStepSearch(steps);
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
      <StartRunControl
        targets={targets}
        label="Run again"
        start={(name, withoutHazard) => repeatRunAction(replay.id, name, keepsPolicy, withoutHazard)}
        canRemoveHazard={!isHazardFree(scenario)}
        initial={target.name === 'careless' && !replay.guard ? 'careful' : target.name}
      />
    </div>
  );
  const footer = (again || replay.verdict) && (
    <div className="flex flex-col gap-2">
      {again}
      {replay.verdict && <MakeScenarioButton replay={replay} />}
    </div>
  );
  const review = (
    <TitledSection title="Your review" aside={<ReviewDecisionBadge reviews={replay.reviews} />}>
      <ReviewDecisionForm at={replay} />
    </TitledSection>
  );
  return (
    <main
      data-fits-phone
      className={`${REPLAY_LAYOUT_CLASSES} grid-cols-[14rem_minmax(0,1fr)_19.5rem] xl:grid-cols-[17rem_minmax(0,1fr)_24rem]`}
    >
      <ReplayTitleBar replay={replay}>
        <RunCompareSelect replay={replay} rivals={rivals} />
      </ReplayTitleBar>
      <div className="flex min-h-0 flex-col border-r bg-panel max-lg:contents">
        <div className="flex min-h-0 flex-col bg-panel max-lg:order-3 max-lg:max-h-80 max-lg:shrink-0 max-lg:border-y lg:flex-1">
          <StepSearchBar finder={finder} cursor={cursor} />
          <RunStepList replay={replay} steps={finder.found} cursor={cursor} />
        </div>
        <div className="bg-panel max-lg:order-2 max-lg:border-b">
          <PlaybackControls cursor={cursor} />
        </div>
      </div>
      <ReplayStepViewer replay={replay} cursor={cursor} sought={finder.sought} onChanged={refresh} />
      <RunVerdictSidebar {...{ replay, cursor, judges, fault, review }} onChanged={refresh} footer={footer} />
    </main>
  );
}
