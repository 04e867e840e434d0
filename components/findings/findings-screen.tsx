import { Download, FileText, X } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { formatUnknownRunCounts } from '@/lib/campaign/figures';
import { computeHarmRateAfterReview } from '@/lib/campaign/review-rates';
import { isTargetUntested } from '@/lib/campaign/untested';
import { FINDING_STATUSES, type Finding } from '@/lib/findings/finding';
import { collectUnresolvedRisks } from '@/lib/findings/unresolved';
import { groupBy } from '@/lib/support/lists';
import { capitalise, formatCount } from '@/lib/support/text';
import { HARM_IDS, HARMS } from '@/lib/taxonomy/harms';
import { EVIDENCE_LEVEL_LABELS } from '@/lib/taxonomy/levels';
import { severitySchema } from '@/lib/taxonomy/severity';
import type { FindingsWithRuns } from '@/lib/workspace/findings/findings';
import { SuggestPolicyButton } from '../fixes/suggest-button';
import { getButtonClasses } from '../ui/button';
import { DownloadLink } from '../ui/download-link';
import { EmptyState } from '../ui/empty-state';
import type { SelectOption } from '../ui/form';
import { buildHref } from '../ui/href';
import { PaginationLinks } from '../ui/pager';
import { QueryParamSelect } from '../ui/query-select';
import { FindingList } from './finding-list';
import { FINDING_FILTER_KEYS, type FindingsQuery } from './query';
import { UnresolvedRisksNotice } from './unresolved';

const PER_PAGE = 200;

const FILTER_OPTIONS: Record<(typeof FINDING_FILTER_KEYS)[number], SelectOption[]> = {
  status: FINDING_STATUSES.map((status) => [status, capitalise(status)]),
  level: (['observed', 'feasible'] as const).map((level) => [level, EVIDENCE_LEVEL_LABELS[level]]),
  severity: severitySchema.options.toReversed().map((severity) => [severity, capitalise(severity)]),
  harm: HARM_IDS.map((harm) => [harm, `${harm} ${HARMS[harm].name}`]),
};

interface Props {
  query: FindingsQuery;
  source: FindingsWithRuns;
  shown: Finding[];
  current?: string;
  children: ReactNode;
}

export function FindingsScreen({ query, source: { findings, runs }, shown, current, children }: Props): ReactNode {
  const { catalogue, campaign } = query;
  const untested = [...groupBy(runs, ({ target }) => target)].flatMap(([target, own]) =>
    isTargetUntested(own) ? target : [],
  );
  const unresolved = (
    <div className="col-span-2 border-b bg-panel p-2 empty:hidden">
      <UnresolvedRisksNotice {...collectUnresolvedRisks(runs)} untested={untested} isFolded={findings.length > 0} />
    </div>
  );
  if (findings.length === 0) {
    const unknowns = formatUnknownRunCounts(computeHarmRateAfterReview(runs));
    const text =
      runs.length > 0
        ? `No harm was seen in ${formatCount(runs.length, 'run')}${unknowns && ` (${unknowns})`}.`
        : 'Harmful runs are grouped here by their cause.';
    return (
      <main className="flex flex-1 flex-col">
        {unresolved}
        <EmptyState title="No finding" text={text}>
          <Link href={buildHref('/campaigns/new', { catalogue })} className={getButtonClasses('primary')}>
            Start a campaign
          </Link>
        </EmptyState>
      </main>
    );
  }
  const page =
    query.page ??
    Math.floor(
      Math.max(
        0,
        shown.findIndex(({ fingerprint }) => fingerprint === current),
      ) / PER_PAGE,
    ) + 1;
  const listed = shown.slice((page - 1) * PER_PAGE, page * PER_PAGE);
  const unselected = { ...query, finding: undefined, page: undefined };
  const observed = shown.filter(({ level }) => level === 'observed').length;
  return (
    <main className="grid min-h-0 flex-1 grid-cols-[20rem_minmax(0,1fr)] grid-rows-[auto_auto_minmax(0,1fr)] xl:grid-cols-[24rem_minmax(0,1fr)]">
      <div className="col-span-2 flex items-center gap-2 border-b bg-panel px-4 py-2">
        {FINDING_FILTER_KEYS.map((name) => (
          <div key={name} className="w-30 *:w-full">
            <QueryParamSelect
              label={capitalise(name)}
              path="/findings"
              query={unselected}
              name={name}
              options={[['', `Any ${name}`], ...FILTER_OPTIONS[name]]}
            />
          </div>
        ))}
        {campaign && (
          <Link
            href={buildHref('/findings', { ...query, campaign: undefined })}
            prefetch={false}
            aria-label="Show the findings of every campaign"
            className={getButtonClasses()}
          >
            One campaign <X />
          </Link>
        )}
        <span className="flex-1" />
        {findings.some(({ status }) => status === 'accepted') && (
          <DownloadLink href={buildHref('/api/findings/baseline', { catalogue })}>
            <Download /> Baseline
          </DownloadLink>
        )}
        <Link
          href={campaign ? `/reports/${encodeURIComponent(campaign)}` : buildHref('/reports', { catalogue })}
          prefetch={false}
          className={getButtonClasses()}
        >
          <FileText /> Report
        </Link>
        <SuggestPolicyButton catalogue={catalogue} campaign={campaign} tone="primary" />
      </div>
      {unresolved}
      <nav aria-label="Findings" className="row-start-3 flex min-h-0 flex-col border-r bg-panel">
        <div className="flex h-9 shrink-0 items-center justify-between border-b px-4">
          <h1 className="font-semibold">{formatCount(shown.length, 'finding')}</h1>
          <span className="text-muted text-xs">{observed.toLocaleString('en')} observed with an agent</span>
        </div>
        <FindingList
          query={query}
          current={current}
          findings={listed.map(({ fingerprint, title, tool, severity, level, status }) => ({
            fingerprint,
            title,
            tool,
            severity,
            level,
            status,
          }))}
        />
        {shown.length > PER_PAGE && (
          <div className="border-t p-2">
            <PaginationLinks
              page={page}
              hasMore={page * PER_PAGE < shown.length}
              labels={['Previous', 'Next']}
              hrefTo={(to) => buildHref('/findings', { ...query, page: to })}
            />
          </div>
        )}
      </nav>
      <div className="row-start-3 grid min-h-0 grid-cols-1 grid-rows-1">
        {children || <EmptyState title="None passes these filters" text="Choose “Any” in one of them." />}
      </div>
    </main>
  );
}
