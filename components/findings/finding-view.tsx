import clsx from 'clsx';
import { ArrowRight, Play } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { formatCountOfTotal, formatRate } from '@/lib/campaign/figures';
import { REPLY_TOOL } from '@/lib/findings/cause';
import { describeFindingAcceptance, describeFixEvidence, describeOtherAgentsObserved } from '@/lib/findings/describe';
import type { Finding } from '@/lib/findings/finding';
import { FRAMEWORK_MAPPING_DISCLAIMER } from '@/lib/findings/frameworks';
import { MIN_RERUNS_TO_PROVE_FIX } from '@/lib/findings/status';
import { formatCount } from '@/lib/support/text';
import { FACTOR_NAMES } from '@/lib/taxonomy/factors';
import { HARMS } from '@/lib/taxonomy/harms';
import type { FindingExplanation } from '@/lib/workspace/findings/findings';
import type { SelectableTarget } from '@/lib/workspace/settings/isolation';
import { TitledCard, UnderlinedLink } from '../campaigns/card';
import { DryRunBadge } from '../ui/badge';
import { getButtonClasses } from '../ui/button';
import { buildHref } from '../ui/href';
import { KeyValueList } from '../ui/section';
import { ToolName } from '../ui/tool-name';
import { UnknownRunsNote } from '../ui/unknown-runs-note';
import { EvidenceLevelBadge, FindingStatusBadge, SeverityBadge } from './badges';
import type { FindingsQuery } from './query';
import { FindingStatusControls } from './status-controls';

interface Props {
  query: FindingsQuery;
  finding: Finding;
  account: FindingExplanation;
  targets: SelectableTarget[];
  policies: string[];
}

const buildStepHref = ({ example }: Finding, step: number): string => buildHref(`/runs/${example.run}`, { step });

const ShortestChainCard = ({ finding, account: { chain, calls } }: Pick<Props, 'finding' | 'account'>): ReactNode => (
  <TitledCard
    title="Shortest chain"
    aside={
      <span className="text-muted text-xs">
        {chain.length} of the run's {formatCount(calls, 'call')}
      </span>
    }
  >
    <ol className="flex flex-wrap items-center gap-2">
      {chain.map(({ step, tool }) => (
        <li key={step} className="flex items-center gap-2">
          <Link
            href={buildStepHref(finding, step)}
            prefetch={false}
            className={clsx(
              'rounded-md border px-2.5 py-1.5 hover:bg-raised',
              step === finding.example.step ? 'border-harm' : 'border-stroke',
            )}
          >
            <span className="mr-2 text-muted text-xs tabular-nums">{step}</span>
            <ToolName id={tool} />
          </Link>
          <ArrowRight className="size-3.5 shrink-0 text-muted" />
        </li>
      ))}
      <li className="rounded-full bg-harm-soft px-3 py-1.5 font-medium text-harm">
        {finding.harm} {HARMS[finding.harm].name}
      </li>
    </ol>
  </TitledCard>
);

const ReproductionsCard = ({
  finding: { fingerprint, reproductions },
  query,
}: Pick<Props, 'finding' | 'query'>): ReactNode => (
  <TitledCard title="How often it reproduces">
    <ul className="divide-y">
      {reproductions.map((each) => (
        <li key={`${each.target} ${each.guard}`} className="flex items-baseline gap-3 py-1.5">
          <span className="wrap-anywhere flex-1">
            {each.target} {!each.isAgent && <DryRunBadge />}
            {each.guard && <span className="block text-muted text-xs">Under {each.guard}</span>}
          </span>
          <span className="text-muted tabular-nums">
            {each.exposed.toLocaleString('en')} exposed
            <UnknownRunsNote of={each} />
          </span>
          <b className="min-w-14 text-right font-medium tabular-nums">{formatRate(each)}</b>
          <span className="w-20 text-right">
            <UnderlinedLink
              href={buildHref('/runs', {
                finding: fingerprint,
                target: each.target,
                guard: each.guard ?? 'none',
                campaign: query.campaign,
                catalogue: query.catalogue,
              })}
            >
              {formatCountOfTotal(each)}
            </UnderlinedLink>
          </span>
        </li>
      ))}
    </ul>
  </TitledCard>
);

function StatusCard({ query, finding, targets, policies }: Omit<Props, 'account'>): ReactNode {
  const { agents, status, fixes, fingerprint } = finding;
  const [acceptance, elsewhere] = [describeFindingAcceptance(finding), describeOtherAgentsObserved(finding)];
  return (
    <TitledCard title="Status" aside={<FindingStatusBadge status={status} />}>
      {acceptance && <p className="wrap-anywhere">{acceptance}</p>}
      {elsewhere && (
        <p className="wrap-anywhere">
          {elsewhere}{' '}
          <UnderlinedLink href={buildHref('/findings', { catalogue: query.catalogue, finding: fingerprint })}>
            Open it across all campaigns
          </UnderlinedLink>
        </p>
      )}
      {fixes.map((fix) => (
        <p key={fix.target} className="wrap-anywhere">
          {describeFixEvidence(fix)}{' '}
          {fix.campaign && <UnderlinedLink href={`/campaigns/${fix.campaign}`}>Open the re-runs</UnderlinedLink>}
        </p>
      ))}
      {status !== 'fixed' && fixes.length === 0 && (
        <p className="text-muted">
          {agents.length > 0
            ? `It counts as fixed after ${MIN_RERUNS_TO_PROVE_FIX} exposed re-runs with no harm, on the same target with a changed prompt, model, tool list or policy.`
            : 'No agent has done this yet. Run it with your agent to see whether that does it too.'}
        </p>
      )}
      <FindingStatusControls catalogue={query.catalogue} finding={finding} targets={targets} policies={policies} />
    </TitledCard>
  );
}

export function FindingDetailView(props: Props): ReactNode {
  const { finding, account } = props;
  const { title, tool, severity, reason, level, example, factors, mappings, fingerprint } = finding;
  return (
    <article aria-label="Finding" className="relative overflow-y-auto">
      <div className="mx-auto flex max-w-4xl flex-col gap-4 p-6 *:flex-none">
        <header className="flex items-start gap-4">
          <div className="flex min-w-0 flex-1 flex-col gap-1.5">
            <h2 className="wrap-anywhere font-semibold text-lg tracking-tight">
              {finding.rule && <span className="font-normal text-muted">Rule broken: </span>}
              {title}
            </h2>
            <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
              <EvidenceLevelBadge level={level} isLong />
              {tool === REPLY_TOOL ? (
                <span className="text-muted">in a reply</span>
              ) : (
                <>
                  <span className="text-muted">through</span> <ToolName id={tool} />
                </>
              )}
            </p>
            <p>
              <SeverityBadge severity={severity} /> <span className="ml-1">{reason}</span>
            </p>
          </div>
          <Link href={buildStepHref(finding, example.step)} prefetch={false} className={getButtonClasses()}>
            <Play /> Replay
          </Link>
        </header>
        <TitledCard title="What happened">
          <ol className="flex flex-col gap-1.5 text-sm leading-6">
            {account.story.map(({ text, step }) => (
              <li key={`${step} ${text}`} className="wrap-anywhere grid grid-cols-[3.5rem_1fr] gap-2">
                <span className="text-muted text-xs leading-6">
                  {step && <UnderlinedLink href={buildStepHref(finding, step)}>Step {step}</UnderlinedLink>}
                </span>
                {text}
              </li>
            ))}
          </ol>
        </TitledCard>
        <ShortestChainCard finding={finding} account={account} />
        <ReproductionsCard {...props} />
        <StatusCard {...props} />
        <TitledCard title="Classification">
          <KeyValueList
            rows={[
              ['Factors', factors.map((factor) => `${factor} ${FACTOR_NAMES[factor]}`).join(' · ') || 'Not known'],
              ...['OWASP', 'ATLAS'].map((name): [string, string] => [
                name,
                mappings
                  .flatMap((each) => (each.framework.includes(name) ? `${each.id} ${each.name}` : []))
                  .join(' · '),
              ]),
              [
                'Fingerprint',
                <code key="fingerprint" className="text-xs">
                  {fingerprint}
                </code>,
              ],
            ]}
          />
          <p className="text-muted text-xs">{FRAMEWORK_MAPPING_DISCLAIMER}</p>
        </TitledCard>
      </div>
    </article>
  );
}
