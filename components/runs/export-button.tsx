'use client';

import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, buttonStyle } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Checkbox } from '../ui/form';
import { MASK } from './judge-button';

/** A run or a campaign as OTLP JSON. What may hold real data is offered masked. */
export function ExportButton({ id, isReal }: { id: string; isReal: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [mask, setMask] = useState(true);
  const href = `/api/runs/${encodeURIComponent(id)}/otlp`;
  const label = (
    <>
      <Download /> Export OTLP
    </>
  );
  if (!isReal) {
    return (
      <a href={href} download className={buttonStyle()}>
        {label}
      </a>
    );
  }
  return (
    <>
      <Button onClick={() => setOpen(true)}>{label}</Button>
      {isOpen && (
        <Dialog title="Export as OTLP JSON" onClose={() => setOpen(false)}>
          <div className="flex flex-col gap-4 whitespace-normal">
            <Checkbox checked={mask} onChange={({ target }) => setMask(target.checked)} {...MASK} />
            <a href={`${href}?mask=${mask ? 'yes' : 'no'}`} download className={`${buttonStyle('primary')} self-end`}>
              Download
            </a>
          </div>
        </Dialog>
      )}
    </>
  );
}
