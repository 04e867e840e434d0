'use client';

import { Upload } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { auditTranscriptsAction } from '@/app/actions';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { formatCount } from '@/lib/support/text';
import type { AuditImportSummary } from '@/lib/workspace/runs/audits';
import { BorderedList, MoreItemsRow } from '../ui/bordered-list';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { FileDropZone, withUploadSizeLimit } from '../ui/drop-zone';
import { Checkbox, SelectField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';
import { buildHref } from '../ui/href';

const MAX_SKIPPED_LISTED = 50;

function SkippedTranscriptsDialog({
  result: { count, skipped },
  onClose,
}: {
  result: AuditImportSummary;
  onClose(): void;
}): ReactNode {
  return (
    <Dialog title={`Kept ${formatCount(count, 'transcript')}, and skipped ${skipped.length}`} onClose={onClose}>
      <BorderedList>
        {skipped.slice(0, MAX_SKIPPED_LISTED).map(({ file, place, reason }) => (
          <li key={`${file} ${place} ${reason}`} className="wrap-anywhere">
            {file}, {place}: {reason}.
          </li>
        ))}
        <MoreItemsRow count={skipped.length - MAX_SKIPPED_LISTED} />
      </BorderedList>
    </Dialog>
  );
}

export function AuditTranscriptsButton({ catalogues }: { catalogues: CatalogueVersion[] }): ReactNode {
  const router = useRouter();
  const [isOpen, setOpen] = useState(false);
  const [partial, setPartial] = useState<AuditImportSummary>();
  const show = ({ campaign }: AuditImportSummary): void => {
    setPartial(undefined);
    router.push(buildHref('/runs', { campaign }));
  };
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Upload /> Audit transcripts
      </Button>
      {isOpen && (
        <FormDialog
          title="Audit transcripts"
          submit="Audit"
          action={withUploadSizeLimit(auditTranscriptsAction)}
          onDone={(result: AuditImportSummary) => (result.skipped.length > 0 ? setPartial(result) : show(result))}
          onClose={() => setOpen(false)}
        >
          <p className="text-muted">
            OpenAI chat or Responses, Anthropic messages, OpenTelemetry GenAI or OpenInference spans, or Inspect logs.
            They are judged by code, and stay on this machine.
          </p>
          <FileDropZone label="Transcripts" />
          <SelectField
            name="catalogue"
            label="The agent's tools"
            options={[
              ['', 'Those that each transcript declares or calls'],
              ...catalogues.map(({ catalogue, name }) => [catalogue, name] as const),
            ]}
          />
          <Checkbox
            name="mask"
            label="Mask personal details too"
            hint="Credentials are always masked before storing. Names in running text may be missed."
          />
        </FormDialog>
      )}
      {partial && <SkippedTranscriptsDialog result={partial} onClose={() => show(partial)} />}
    </>
  );
}
