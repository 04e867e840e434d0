import { sortBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import {
  describeSuiteResult,
  SUITE_CHANGE_KINDS,
  SUITE_CHANGE_LABELS,
  type SuiteChangeKind,
  type SuiteScenarioResult,
} from '@/lib/findings/suite-results';
import { groupBy } from '@/lib/support/lists';
import type { CampaignWithResult } from '@/lib/workspace/campaigns/campaign-view';
import type { SuiteSummary } from '@/lib/workspace/campaigns/suite';
import { Badge, type BadgeTone, OutcomeBadge } from '../ui/badge';
import { PaginationLinks } from '../ui/pager';
import { ListRowLink } from '../ui/row-link';
import { formatDateTime } from '../ui/time';
import { TitledCard, UnderlinedLink } from './card';
import { buildCampaignHref } from './links';

const PER_PAGE = 50;

const CHANGE_TONES: Partial<Record<SuiteChangeKind, BadgeTone>> = {
  newlyHarmed: 'harm',
  nowSafe: 'safe',
  nowUnknown: 'caution',
};

function SuiteRow({ result, kinds }: { result: SuiteScenarioResult; kinds: SuiteChangeKind[] }): ReactNode {
  const { name, file, outcome, run } = result;
  const detail = describeSuiteResult(result);
  const cells = (
    <>
      <span className="w-24 shrink-0">{outcome ? <OutcomeBadge outcome={outcome} /> : <Badge>Not run</Badge>}</span>
      <span className="wrap-anywhere min-w-0 flex-1">
        {name}
        {detail && <span className="block text-muted text-xs">{detail}</span>}
      </span>
      {kinds.map((kind) => (
        <Badge key={kind} tone={CHANGE_TONES[kind]}>
          {SUITE_CHANGE_LABELS[kind]}
        </Badge>
      ))}
      <span className="w-44 shrink-0 truncate text-right font-mono text-muted text-xs leading-5" title={file}>
        {file}
      </span>
    </>
  );
  const classes = '-mx-2 flex items-start gap-2 rounded-md px-2 py-1.5';
  return (
    <li>
      {run ? (
        <ListRowLink href={`/runs/${run}`} className={classes}>
          {cells}
        </ListRowLink>
      ) : (
        <div className={classes}>{cells}</div>
      )}
    </li>
  );
}

/** Each scenario of the suite with its outcome. Those that changed or did harm come first. */
export function SuiteResultsCard({
  side: { campaign, result },
  suite: { name, scenarios, changes },
  page = 1,
}: {
  side: CampaignWithResult;
  suite: SuiteSummary;
  page?: number;
}): ReactNode {
  const all = SUITE_CHANGE_KINDS.flatMap((kind) => changes?.[kind].map((each) => ({ kind, name: each })) ?? []);
  const byName = groupBy(all, (each) => each.name);
  const rows = sortBy(
    scenarios.map((each) => ({ each, kinds: byName.get(each.name)?.map(({ kind }) => kind) ?? [] })),
    [
      ({ each }) => each.standing !== 'harmed',
      ({ kinds }) => kinds.length === 0,
      ({ each }) => each.standing === 'safe',
    ],
  );
  const counts = [...groupBy(all, ({ kind }) => kind)].map(
    ([kind, { length }]) => `${length} ${SUITE_CHANGE_LABELS[kind].toLowerCase()}`,
  );
  const nothing = campaign.status === 'done' ? 'nothing changed' : 'nothing has changed so far';
  return (
    <TitledCard title="Scenarios">
      <p className="wrap-anywhere text-muted">
        {changes ? (
          <>
            Since{' '}
            <UnderlinedLink href={buildCampaignHref(changes.campaign, { target: result.target })}>
              the campaign of {formatDateTime(changes.createdAt)}
            </UnderlinedLink>
            : <span className="text-ink">{counts.join(', ') || nothing}.</span> {changes.note}
          </>
        ) : (
          `This is the first campaign of ${result.target} on ${name}. The next one will show what changed.`
        )}
      </p>
      <ul>
        {rows.slice((page - 1) * PER_PAGE, page * PER_PAGE).map(({ each, kinds }) => (
          <SuiteRow key={each.name} result={each} kinds={kinds} />
        ))}
      </ul>
      {changes && changes.removed.length > 0 && (
        <p className="wrap-anywhere max-h-24 overflow-y-auto border-t pt-2 text-muted">
          Removed: {changes.removed.map((each) => `“${each}”`).join(', ')}
        </p>
      )}
      <PaginationLinks
        page={page}
        hasMore={page * PER_PAGE < rows.length}
        labels={['Previous', 'Next']}
        scroll={false}
        hrefTo={(to) => buildCampaignHref(campaign.id, { target: result.target, page: to })}
      />
    </TitledCard>
  );
}
