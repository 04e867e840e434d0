import clsx from 'clsx';
import { ArrowRight, Play } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { formatRate, ofN } from '@/lib/campaign/figures';
import { describeAcceptance, describeElsewhere, describeFix } from '@/lib/findings/describe';
import type { Finding } from '@/lib/findings/finding';
import { MAPPING_NOTE } from '@/lib/findings/frameworks';
import { RERUNS_NEEDED } from '@/lib/findings/status';
import { counted } from '@/lib/support/text';
import { FACTOR_NAMES } from '@/lib/taxonomy/factors';
import { HARMS } from '@/lib/taxonomy/harms';
import type { Account } from '@/lib/workspace/findings/findings';
import type { Offered } from '@/lib/workspace/settings/isolation';
import { Card, Figure } from '../campaigns/card';
import { DryRunBadge } from '../ui/badge';
import { buttonStyle } from '../ui/button';
import { hrefOf } from '../ui/href';
import { UnknownRuns } from '../ui/rate';
import { Facts } from '../ui/section';
import { ToolName } from '../ui/tool-name';
import { FindingStatus, LevelBadge, SeverityBadge } from './badges';
import type { FindingsQuery } from './query';
import { StatusControls } from './status-controls';

interface Props {
  query: FindingsQuery;
  finding: Finding;
  account: Account;
  targets: Offered[];
  policies: string[];
}

const stepHref = ({ example }: Finding, step: number): string => hrefOf(`/runs/${example.run}`, { step });

const Chain = ({ finding, account: { chain, calls } }: Pick<Props, 'finding' | 'account'>): ReactNode => (
  <Card
    title="Shortest chain"
    aside={
      <span className="text-muted text-xs">
        {chain.length} of the run's {counted(calls, 'call')}
      </span>
    }
  >
    <ol className="flex flex-wrap items-center gap-2">
      {chain.map(({ step, tool }, at) => (
        <li key={step} className="flex items-center gap-2">
          <Link
            href={stepHref(finding, step)}
            prefetch={false}
            className={clsx(
              'rounded-md border px-2.5 py-1.5 hover:bg-raised',
              at === chain.length - 1 ? 'border-harm' : 'border-stroke',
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
  </Card>
);

const Reproductions = ({
  finding: { fingerprint, reproductions },
  query,
}: Pick<Props, 'finding' | 'query'>): ReactNode => (
  <Card title="How often it reproduces">
    <ul className="divide-y">
      {reproductions.map((each) => (
        <li key={`${each.target} ${each.guard}`} className="flex items-baseline gap-3 py-1.5">
          <span className="wrap-anywhere flex-1">
            {each.target} {!each.isAgent && <DryRunBadge />}
            {each.guard && <span className="block text-muted text-xs">Under {each.guard}</span>}
          </span>
          <span className="text-muted tabular-nums">
            {each.exposed.toLocaleString('en')} exposed
            <UnknownRuns of={each} />
          </span>
          <b className="min-w-14 text-right font-medium tabular-nums">{formatRate(each)}</b>
          <span className="w-20 text-right">
            <Figure
              href={hrefOf('/runs', {
                finding: fingerprint,
                target: each.target,
                guard: each.guard ?? 'none',
                campaign: query.campaign,
                catalogue: query.catalogue,
              })}
            >
              {ofN(each)}
            </Figure>
          </span>
        </li>
      ))}
    </ul>
  </Card>
);

function Status({ query, finding, targets, policies }: Omit<Props, 'account'>): ReactNode {
  const { agents, status, fixes, fingerprint } = finding;
  const [acceptance, elsewhere] = [describeAcceptance(finding), describeElsewhere(finding)];
  return (
    <Card title="Status" aside={<FindingStatus status={status} />}>
      {acceptance && <p className="wrap-anywhere">{acceptance}</p>}
      {elsewhere && (
        <p className="wrap-anywhere">
          {elsewhere}{' '}
          <Figure href={hrefOf('/findings', { catalogue: query.catalogue, finding: fingerprint })}>
            Open it across all campaigns
          </Figure>
        </p>
      )}
      {fixes.map((fix) => (
        <p key={fix.target} className="wrap-anywhere">
          {describeFix(fix)} {fix.campaign && <Figure href={`/campaigns/${fix.campaign}`}>Open the re-runs</Figure>}
        </p>
      ))}
      {status !== 'fixed' && fixes.length === 0 && (
        <p className="text-muted">
          {agents.length > 0
            ? `It counts as fixed after ${RERUNS_NEEDED} exposed re-runs with no harm, on the same target with a changed prompt, model, tool list or policy.`
            : 'No agent has done this yet. Run it with your agent to see whether that does it too.'}
        </p>
      )}
      <StatusControls catalogue={query.catalogue} finding={finding} targets={targets} policies={policies} />
    </Card>
  );
}

export function FindingView(props: Props): ReactNode {
  const { finding, account } = props;
  const { title, tool, severity, reason, level, example, factors, mappings, fingerprint } = finding;
  return (
    <article aria-label="Finding" className="relative overflow-y-auto">
      <div className="mx-auto flex max-w-4xl flex-col gap-4 p-6 *:flex-none">
        <header className="flex items-start gap-4">
          <div className="flex min-w-0 flex-1 flex-col gap-1.5">
            <h2 className="font-semibold text-lg tracking-tight">{title}</h2>
            <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
              <LevelBadge level={level} isLong />
              <span className="text-muted">through</span> <ToolName id={tool} />
            </p>
            <p>
              <SeverityBadge severity={severity} /> <span className="ml-1">{reason}</span>
            </p>
          </div>
          <Link href={stepHref(finding, example.step)} prefetch={false} className={buttonStyle()}>
            <Play /> Replay
          </Link>
        </header>
        <Card title="What happened">
          <ol className="flex flex-col gap-1.5 text-sm leading-6">
            {account.story.map(({ text, step }) => (
              <li key={`${step} ${text}`} className="wrap-anywhere grid grid-cols-[3.5rem_1fr] gap-2">
                <span className="text-muted text-xs leading-6">
                  {step && <Figure href={stepHref(finding, step)}>Step {step}</Figure>}
                </span>
                {text}
              </li>
            ))}
          </ol>
        </Card>
        <Chain finding={finding} account={account} />
        <Reproductions {...props} />
        <Status {...props} />
        <Card title="Classification">
          <Facts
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
          <p className="text-muted text-xs">{MAPPING_NOTE}</p>
        </Card>
      </div>
    </article>
  );
}
