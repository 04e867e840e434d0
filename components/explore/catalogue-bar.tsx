'use client';

import { Upload } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { Button } from '../ui/button';
import { controlStyle } from '../ui/form';
import { hrefOf } from '../ui/href';
import { ImportDialog } from './import-dialog';

interface Props {
  catalogues: { catalogue: string; name: string }[];
  current: string;
  /** The catalogue that files join unless the user names another. */
  addTo?: string;
}

export function CatalogueBar({ catalogues, current, addTo }: Props): ReactNode {
  const router = useRouter();
  const [importing, setImporting] = useState(false);
  const open = (catalogue: string): void => {
    setImporting(false);
    router.push(hrefOf('/', { catalogue }));
  };
  return (
    <>
      <select
        aria-label="Catalogue"
        value={current}
        onChange={(event) => open(event.target.value)}
        className={`${controlStyle} max-w-64 truncate`}
      >
        {catalogues.map(({ catalogue, name }) => (
          <option key={catalogue} value={catalogue}>
            {name}
          </option>
        ))}
      </select>
      <Button onClick={() => setImporting(true)}>
        <Upload /> Import tools
      </Button>
      {importing && <ImportDialog name={addTo} onImported={open} onClose={() => setImporting(false)} />}
    </>
  );
}
