'use client';

import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, getButtonClasses } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { DownloadLink } from '../ui/download-link';
import { Checkbox } from '../ui/form';
import { MASK_DATA_CHECKBOX_TEXT } from './judge-button';

/**
 * Downloads a run or a campaign as OTLP JSON. If it may hold real data (`isReal`), a dialog first offers to mask it.
 */
export function OtlpExportButton({ id, isReal }: { id: string; isReal: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [mask, setMask] = useState(true);
  const href = `/api/runs/${encodeURIComponent(id)}/otlp`;
  const label = (
    <>
      <Download /> Export OTLP
    </>
  );
  if (!isReal) {
    return <DownloadLink href={href}>{label}</DownloadLink>;
  }
  return (
    <>
      <Button onClick={() => setOpen(true)}>{label}</Button>
      {isOpen && (
        <Dialog title="Export as OTLP JSON" onClose={() => setOpen(false)}>
          <div className="flex flex-col gap-4 whitespace-normal">
            <Checkbox checked={mask} onChange={({ target }) => setMask(target.checked)} {...MASK_DATA_CHECKBOX_TEXT} />
            <DownloadLink
              href={`${href}?mask=${mask ? 'yes' : 'no'}`}
              className={`${getButtonClasses('primary')} self-end`}
            >
              Download
            </DownloadLink>
          </div>
        </Dialog>
      )}
    </>
  );
}
