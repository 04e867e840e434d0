'use client';

import { Upload } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { auditAction } from '@/app/actions';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { counted } from '@/lib/support/text';
import type { ImportedAudit } from '@/lib/workspace/runs/audits';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { DropZone, withinLimit } from '../ui/drop-zone';
import { Checkbox, SelectField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';
import { hrefOf } from '../ui/href';
import { More, Rows } from '../ui/rows';

const LISTED = 50;

function Skipped({ result: { count, skipped }, onClose }: { result: ImportedAudit; onClose(): void }): ReactNode {
  return (
    <Dialog title={`Kept ${counted(count, 'transcript')}, and skipped ${skipped.length}`} onClose={onClose}>
      <Rows>
        {skipped.slice(0, LISTED).map(({ file, place, reason }) => (
          <li key={`${file} ${place} ${reason}`} className="wrap-anywhere">
            {file}, {place}: {reason}.
          </li>
        ))}
        <More count={skipped.length - LISTED} />
      </Rows>
    </Dialog>
  );
}

export function AuditButton({ catalogues }: { catalogues: CatalogueVersion[] }): ReactNode {
  const router = useRouter();
  const [isOpen, setOpen] = useState(false);
  const [partial, setPartial] = useState<ImportedAudit>();
  const show = ({ campaign }: ImportedAudit): void => {
    setPartial(undefined);
    router.push(hrefOf('/runs', { campaign }));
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
          action={withinLimit(auditAction)}
          onDone={(result: ImportedAudit) => (result.skipped.length > 0 ? setPartial(result) : show(result))}
          onClose={() => setOpen(false)}
        >
          <p className="text-muted">
            OpenAI chat or Responses, Anthropic messages, OpenTelemetry GenAI or OpenInference spans, or Inspect logs.
            They are judged by code, and stay on this machine.
          </p>
          <DropZone label="Transcripts" />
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
      {partial && <Skipped result={partial} onClose={() => show(partial)} />}
    </>
  );
}
