import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { FORMATS, type Format, formatSchema } from '@/lib/report/formats';
import { Spinner } from '../ui/badge';
import { Fault } from '../ui/form';
import { Section } from '../ui/section';

const KEEP_MS = 60_000;

/** Fetched here and not by a link, because a large report takes seconds, and a link would show neither that nor a fault. */
async function save(campaign: string, format: Format): Promise<void> {
  const response = await fetch(`/api/reports/${campaign}?format=${format}`).catch(() => undefined);
  if (!response?.ok) throw new Error('The report could not be made. See the terminal where HarmFlow runs.');
  const href = URL.createObjectURL(await response.blob());
  const download = `harmflow-${campaign}.${FORMATS[format].extension}`;
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

export function Downloads({ campaign, isReady }: { campaign: string; isReady: boolean }): ReactNode {
  const work = useMutation({ mutationFn: (format: Format) => save(campaign, format) });
  const isFree = isReady && !work.isPending;
  return (
    <Section title="Download">
      <div className="-mx-2 flex flex-col">
        {formatSchema.options.map((format) => (
          <button
            key={format}
            type="button"
            aria-disabled={!isFree}
            onClick={() => isFree && work.mutate(format)}
            className="flex h-8 items-center gap-2 rounded-md px-2 text-left hover:bg-raised aria-disabled:cursor-progress"
          >
            {work.isPending && work.variables === format ? <Spinner /> : <Download className="size-3.5 shrink-0" />}
            <b className="w-11 font-medium">{FORMATS[format].label}</b>{' '}
            <span className="text-muted text-xs">{FORMATS[format].use}</span>
          </button>
        ))}
      </div>
      <Fault text={work.error?.message} />
      <p className="text-muted text-xs">
        HTML counts the findings that you leave out. The other formats hold them all.
      </p>
    </Section>
  );
}
