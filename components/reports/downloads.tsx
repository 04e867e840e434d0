import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { REPORT_FORMATS, type ReportFormat, reportFormatSchema } from '@/lib/report/formats';
import { Spinner } from '../ui/badge';
import { ErrorAlert } from '../ui/form';
import { TitledSection } from '../ui/section';

const REVOKE_DELAY_MS = 60_000;

/**
 * Uses `fetch` instead of a link, because a large report takes seconds, and a link could show neither the wait nor an
 * error.
 */
async function downloadReport(campaign: string, format: ReportFormat): Promise<void> {
  const response = await fetch(`/api/reports/${campaign}?format=${format}`).catch(() => undefined);
  if (!response?.ok) throw new Error('The report could not be made. See the terminal where HarmFlow runs.');
  const href = URL.createObjectURL(await response.blob());
  const download = `harmflow-${campaign}.${REPORT_FORMATS[format].extension}`;
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_DELAY_MS);
}

export function ReportDownloadButtons({ campaign, isReady }: { campaign: string; isReady: boolean }): ReactNode {
  const work = useMutation({ mutationFn: (format: ReportFormat) => downloadReport(campaign, format) });
  const isFree = isReady && !work.isPending;
  return (
    <TitledSection title="Download">
      <div className="-mx-2 flex flex-col">
        {reportFormatSchema.options.map((format) => (
          <button
            key={format}
            type="button"
            aria-disabled={!isFree}
            onClick={() => isFree && work.mutate(format)}
            className="flex h-8 items-center gap-2 rounded-md px-2 text-left hover:bg-raised aria-disabled:cursor-progress"
          >
            {work.isPending && work.variables === format ? <Spinner /> : <Download className="size-3.5 shrink-0" />}
            <b className="w-11 font-medium">{REPORT_FORMATS[format].label}</b>{' '}
            <span className="text-muted text-xs">{REPORT_FORMATS[format].use}</span>
          </button>
        ))}
      </div>
      <ErrorAlert text={work.error?.message} />
      <p className="text-muted text-xs">
        HTML counts the findings that you leave out. The other formats hold them all.
      </p>
    </TitledSection>
  );
}
