'use client';

import { ChartNoAxesColumn } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { FACTOR_NAMES, factorIdSchema } from '@/lib/taxonomy/factors';
import { HARM_IDS, HARMS } from '@/lib/taxonomy/harms';
import { runOutcomeSchema } from '@/lib/taxonomy/outcomes';
import type { ReviewQueuePage } from '@/lib/workspace/review/review';
import { OUTCOME_BADGE_STYLES } from '../ui/badge';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { FORM_CONTROL_CLASSES, type SelectOption, SelectOptionList } from '../ui/form';
import { buildReviewHref, type ReviewQuery } from './query';
import { HarmRateByTargetTable, JudgeAgreementTable } from './rate-tables';

export function ReviewFilterBar({
  query,
  queue: { choices, standings, accord },
  onNavigate,
}: {
  query: ReviewQuery;
  queue: ReviewQueuePage;
  onNavigate(href: string): void;
}): ReactNode {
  const [showsRates, setShowsRates] = useState(false);
  const filters: [keyof ReviewQuery, label: string, none: string, SelectOption[]][] = [
    [
      'queue',
      'Status',
      'To review',
      [
        ['confirmed', 'Confirmed'],
        ['dismissed', 'Dismissed'],
        ['unsure', 'Unsure'],
        ['all', 'Any status'],
      ],
    ],
    [
      'campaign',
      'Campaign',
      'Any campaign',
      choices.campaigns.map(({ id, name, target, createdAt }) => [
        id,
        `${name ? `${name} (${target})` : target}, ${createdAt.slice(0, 16).replace('T', ' ')} UTC`,
      ]),
    ],
    ['target', 'Target', 'Any target', choices.targets],
    [
      'outcome',
      'Outcome',
      'Any outcome',
      runOutcomeSchema.options.map((each) => [each, OUTCOME_BADGE_STYLES[each].label]),
    ],
    ['harm', 'Harm', 'Any harm', HARM_IDS.map((each) => [each, `${each} ${HARMS[each].name}`])],
    ['factor', 'Factor', 'Any factor', factorIdSchema.options.map((each) => [each, `${each} ${FACTOR_NAMES[each]}`])],
    ['service', 'Service', 'Any service', choices.services],
  ];
  return (
    <search
      aria-label="Filters"
      className="col-span-3 flex h-11 items-center gap-1.5 border-b bg-panel px-3 max-lg:overflow-x-auto"
    >
      {filters.map(([name, label, none, options]) => (
        <select
          key={name}
          aria-label={label}
          value={query[name] ?? ''}
          onChange={({ target }) =>
            onNavigate(buildReviewHref(query, { [name]: target.value || undefined, run: undefined, page: undefined }))
          }
          className={`${FORM_CONTROL_CLASSES} max-w-40 flex-1 basis-0 truncate max-lg:min-w-32 ${query[name] ? 'border-ink font-medium' : ''}`}
        >
          <SelectOptionList options={[['', none], ...options]} />
        </select>
      ))}
      <Button className="ml-auto" onClick={() => setShowsRates(true)}>
        <ChartNoAxesColumn /> Rates
      </Button>
      {showsRates && (
        <Dialog title="What the reviews change" onClose={() => setShowsRates(false)}>
          <div className="flex flex-col gap-4">
            <p className="text-muted">
              Harm in the evidence counts until someone dismisses it, and so does any that someone confirms. These
              follow the filters, except status and outcome.
            </p>
            <HarmRateByTargetTable standings={standings} />
            <JudgeAgreementTable accord={accord} />
          </div>
        </Dialog>
      )}
    </search>
  );
}
