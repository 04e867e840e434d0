import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { REPORT_FORMATS, type ReportFormat, reportFormatSchema } from '@/lib/report/formats';
import { Spinner } from '../ui/badge';
import { downloadFromServer } from '../ui/fetch-from-server';
import { ErrorAlert } from '../ui/form';
import { buildHref } from '../ui/href';
import { TitledSection } from '../ui/section';

export function ReportDownloadButtons({
  campaign,
  since,
  isReady,
}: {
  campaign: string;
  since?: string;
  isReady: boolean;
}): ReactNode {
  const work = useMutation({
    mutationFn: (format: ReportFormat) => downloadFromServer(buildHref(`/api/reports/${campaign}`, { format, since })),
  });
  const isFree = isReady && !work.isPending;
  return (
    <TitledSection title="Download">
      <ErrorAlert text={work.error?.message} />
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
      <p className="text-muted text-xs">
        HTML counts the findings that you leave out. The other formats hold them all.
      </p>
    </TitledSection>
  );
}
