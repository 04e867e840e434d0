'use client';

import { useMutation } from '@tanstack/react-query';
import { Download, RotateCw } from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { prepareReportForDecisionAction, recordReportDecisionAction } from '@/app/reports/[campaign]/decide/actions';
import type { ReportCopy } from '@/lib/report/decision/copy';
import { REPORT_CHANGED_MESSAGE } from '@/lib/report/decision/decision';
import type { ReportForDecision } from '@/lib/workspace/reports/decisions';
import { Spinner } from '../../ui/badge';
import { Button, SingleClickButton } from '../../ui/button';
import { downloadFromServer } from '../../ui/fetch-from-server';
import { Checkbox, ErrorAlert } from '../../ui/form';
import { buildHref } from '../../ui/href';
import { CARD_CLASSES } from '../../ui/section';
import { SingleColumnPage } from '../../ui/single-column-page';
import { useServerAction } from '../../ui/use-server-action';
import { useSessionStorage } from '../../ui/use-session-storage';
import { SetupDriftNotes } from './drift';
import { type DecisionDraft, DecisionFields } from './fields';

export function ReportDecisionScreen({
  campaign,
  prepared,
}: {
  campaign: string;
  prepared: ReportForDecision;
}): ReactNode {
  const router = useRouter();
  // Neither a refresh nor a reload may put a newer report in the place of the one that the reviewer is reading.
  const [opened, setOpened] = useState(prepared);
  const { since } = opened.copy;
  const [downloaded, setDownloaded] = useSessionStorage<ReportCopy>(`report-copy:${campaign}:${since}`);
  const copy = downloaded ?? opened.copy;
  const [draft = {}, setDraft] = useSessionStorage<DecisionDraft>(`report-decision:${campaign}`);
  const [isSent, setIsSent] = useState(false);
  const reportHref = buildHref(`/reports/${campaign}`, { since });

  const download = useMutation({
    mutationFn: () => downloadFromServer(buildHref(`/api/reports/${campaign}/copy`, copy)),
    onSuccess: () => setDownloaded(copy),
  });
  const record = useServerAction(
    (form: FormData) => recordReportDecisionAction(campaign, copy, form),
    () => {
      setDraft(undefined);
      setDownloaded(undefined);
      router.replace(reportHref);
      router.refresh();
    },
  );
  const reopen = useServerAction<void, ReportForDecision>(
    () => prepareReportForDecisionAction(campaign, since),
    (now) => {
      setOpened(now);
      setDownloaded(undefined);
      setIsSent(false);
      download.reset();
      record.reset();
    },
  );
  const fault = (reopen.error ?? record.error ?? download.error)?.message;
  const isBusy = record.isPending || record.isSuccess;

  return (
    <SingleColumnPage>
      <form
        className="mx-auto flex w-full max-w-2xl flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          record.mutate(new FormData(event.currentTarget));
        }}
      >
        <div className="wrap-anywhere">
          <h1 className="font-semibold text-lg tracking-tight">
            Decide on{' '}
            <Link href={reportHref} prefetch={false} className="underline decoration-stroke underline-offset-4">
              {opened.title}
            </Link>
          </h1>
          <p className="mt-1 text-muted">{opened.headline}</p>
        </div>
        {opened.unfinished && <p className="rounded-md bg-caution-soft px-3 py-2 text-caution">{opened.unfinished}</p>}
        <SetupDriftNotes
          {...opened}
          lead="A decision will be out of date at once, because of these changes since the tests:"
        />
        <section aria-label="Read the report" className={CARD_CLASSES}>
          <h2 className="font-semibold">1. Read the report</h2>
          {isSent ? (
            <input
              type="file"
              name="files"
              accept=".html"
              required
              aria-label="The file that you read"
              className="file:mr-3 file:h-8 file:rounded-md file:border file:border-line file:px-3 file:font-medium"
            />
          ) : (
            <div className="flex items-center gap-3">
              <Button disabled={download.isPending} onClick={() => download.mutate()}>
                {download.isPending ? <Spinner /> : <Download />} Download it
              </Button>
              <p className="wrap-anywhere text-muted text-xs">
                SHA-256: <code className="select-all">{copy.sha256}</code>
              </p>
            </div>
          )}
          <Checkbox
            name="isSent"
            label="I read an HTML file that I already have"
            checked={isSent}
            onChange={({ target }) => setIsSent(target.checked)}
          />
        </section>
        <section aria-label="Decide" className={CARD_CLASSES}>
          <h2 className="font-semibold">2. Decide</h2>
          <DecisionFields draft={draft} onChange={(part) => setDraft({ ...draft, ...part })} />
        </section>
        <ErrorAlert text={fault} />
        <div className="flex items-center gap-2">
          <p className="flex-1 text-muted text-xs">
            That exact file is kept with your decision, which cannot be edited.
          </p>
          {fault === REPORT_CHANGED_MESSAGE ? (
            <SingleClickButton key="reopen" tone="primary" disabled={reopen.isPending} onClick={() => reopen.mutate()}>
              {reopen.isPending ? <Spinner /> : <RotateCw />} Load the report as it is now
            </SingleClickButton>
          ) : (
            <SingleClickButton key="record" type="submit" tone="primary" disabled={isBusy}>
              {isBusy && <Spinner />} Record the decision
            </SingleClickButton>
          )}
        </div>
      </form>
    </SingleColumnPage>
  );
}
