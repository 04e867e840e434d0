'use client';

import clsx from 'clsx';
import { without } from 'es-toolkit';
import { Check, Presentation as Screen } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import {
  MAX_REPORT_SUMMARY_LENGTH,
  MAX_REPORT_TITLE_LENGTH,
  type ReportCustomisation,
} from '@/lib/report/presentation';
import { Spinner } from '../ui/badge';
import { Button, getButtonClasses } from '../ui/button';
import { Checkbox, ErrorAlert, SelectField, type SelectOption, TextArea, TextField } from '../ui/form';
import { ReportEditConflicts } from './conflicts';
import { ReportDownloadButtons } from './downloads';
import type { ReportFindingEntry } from './entry';
import { ReportFindingOrderEditor } from './finding-order';
import { useAutosavedReportDraft } from './use-report-draft';

interface Props {
  campaign: string;
  stored: ReportCustomisation;
  name: string;
  /** The link to its campaign or runs. */
  source: string;
  defaultTitle: string;
  headline: string;
  unfinished?: string;
  /** The findings, most severe first. */
  entries: ReportFindingEntry[];
  proofs: SelectOption[];
  /** The names of the catalogue's saved views. */
  views: string[];
  /** The proof that the report currently shows. */
  proof?: { id: string; result?: string };
  /** The earlier report that downloads are compared with. */
  since?: string;
  /** Shown above the choices. */
  children: ReactNode;
}

const REPORT_CARD_CLASSES = 'flex flex-col gap-3 rounded-lg border bg-panel p-4';

export function ReportEditor({ campaign, stored, entries, proof, ...props }: Props): ReactNode {
  const { draft, edit, isSaved, fault, save, ...rest } = useAutosavedReportDraft(campaign, stored);
  return (
    <>
      <div className="flex items-start gap-3">
        <div className="wrap-anywhere min-w-0 flex-1">
          <h1 className="font-semibold text-lg tracking-tight">
            Report on{' '}
            <Link href={props.source} prefetch={false} className="underline decoration-stroke underline-offset-4">
              {props.name}
            </Link>
          </h1>
          <p className="mt-1 text-muted">{props.headline}</p>
        </div>
        <p role="status" className="flex h-8 items-center gap-1.5 text-muted">
          {fault || rest.conflicts.length > 0 ? (
            'Not saved'
          ) : isSaved ? (
            <>
              <Check className="size-3.5" /> Saved
            </>
          ) : (
            <>
              <Spinner /> Saving
            </>
          )}
        </p>
        <Link
          href={`/reports/${campaign}/present`}
          prefetch={false}
          aria-disabled={!isSaved}
          onClick={(event) => isSaved || event.preventDefault()}
          className={clsx(getButtonClasses('primary'), 'aria-disabled:opacity-40')}
        >
          <Screen /> Present
        </Link>
      </div>
      {props.unfinished && <p className="rounded-md bg-caution-soft px-3 py-2 text-caution">{props.unfinished}</p>}
      {fault && (
        <div className="grid grid-cols-[1fr_auto] items-center gap-2">
          <ErrorAlert text={fault} />
          <Button onClick={save}>Save again</Button>
        </div>
      )}
      <ReportEditConflicts {...rest} />
      {props.children}
      <div className="grid grid-cols-[19rem_minmax(0,1fr)] items-start gap-4">
        <div className="flex flex-col gap-4">
          <div className={REPORT_CARD_CLASSES}>
            <TextField
              label="Title"
              value={draft.title}
              placeholder={props.defaultTitle}
              maxLength={MAX_REPORT_TITLE_LENGTH}
              onChange={({ target }) => edit({ title: target.value })}
            />
            <TextArea
              label="Summary"
              hint="Plain text. It opens the report and the presentation."
              placeholder="What should reviewers take away, and what do you ask of them?"
              rows={6}
              value={draft.summary}
              maxLength={MAX_REPORT_SUMMARY_LENGTH}
              onChange={({ target }) => edit({ summary: target.value })}
            />
            <SelectField
              label="Proof"
              options={props.proofs}
              value={draft.proof ?? ''}
              onChange={({ target }) => edit({ proof: target.value || undefined })}
            />
            <p className="wrap-anywhere -mt-2 text-muted text-xs">
              {proof ? (
                <>
                  {proof.result}{' '}
                  <Link href={`/fixes/proofs/${proof.id}`} prefetch={false} className="text-ink underline">
                    Open the proof
                  </Link>
                </>
              ) : (
                'With no proof, the report lists every open finding as remaining risk.'
              )}
            </p>
          </div>
          <fieldset className={`${REPORT_CARD_CLASSES} wrap-anywhere min-w-0`}>
            <legend className="float-left font-medium">Pictures</legend>
            {props.views.map((name) => (
              <Checkbox
                key={name}
                label={name}
                checked={draft.views.includes(name)}
                onChange={({ target }) =>
                  edit({ views: target.checked ? [...draft.views, name] : without(draft.views, name) })
                }
              />
            ))}
            {props.views.length === 0 && (
              <p className="text-muted text-xs">Save a view in Explore, and you can put it in the HTML report here.</p>
            )}
          </fieldset>
          <div className={REPORT_CARD_CLASSES}>
            <ReportDownloadButtons campaign={campaign} since={props.since} isReady={isSaved} />
          </div>
        </div>
        <ReportFindingOrderEditor entries={entries} choice={draft} onChange={edit} />
      </div>
    </>
  );
}
