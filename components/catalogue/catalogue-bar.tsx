'use client';

import { Upload } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { Button } from '../ui/button';
import { controlStyle } from '../ui/form';
import { hrefOf } from '../ui/href';
import { ImportDialog } from './import-dialog';

interface Props {
  /** The screen that choosing a catalogue stays on. */
  path: string;
  /** The first is the built-in one, which nothing can be added to. */
  catalogues: CatalogueVersion[];
  current: CatalogueVersion;
}

export function CatalogueBar({ path, catalogues, current }: Props): ReactNode {
  const router = useRouter();
  const [importing, setImporting] = useState(false);
  return (
    <>
      <select
        aria-label="Catalogue"
        value={current.catalogue}
        onChange={({ target }) => router.push(hrefOf(path, { catalogue: target.value }))}
        className={`${controlStyle} max-w-36 truncate xl:max-w-48`}
      >
        {catalogues.map(({ catalogue, name }) => (
          <option key={catalogue} value={catalogue}>
            {name}
          </option>
        ))}
      </select>
      <Button title="Import tools" onClick={() => setImporting(true)}>
        <Upload /> <span className="max-xl:sr-only">Import tools</span>
      </Button>
      {importing && (
        <ImportDialog
          name={current.catalogue === catalogues[0]?.catalogue ? undefined : current.name}
          onClose={() => setImporting(false)}
          onImported={({ catalogue, number }) => {
            const before = catalogues.find((each) => each.catalogue === catalogue)?.number;
            // After a change to a known catalogue, the first question is what it opened.
            router.push(
              before && before < number ? hrefOf('/catalogue', { catalogue, to: number }) : hrefOf(path, { catalogue }),
            );
          }}
        />
      )}
    </>
  );
}
