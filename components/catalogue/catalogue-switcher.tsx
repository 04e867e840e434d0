'use client';

import { Upload } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { EXAMPLE_NAME_PREFIX } from '@/lib/examples/name';
import { Button } from '../ui/button';
import { FORM_CONTROL_CLASSES } from '../ui/form';
import { buildHref } from '../ui/href';
import { ToolImportDialog } from './import-dialog';

interface Props {
  /** The path of the current screen, which stays open when another catalogue is chosen. */
  path: string;
  /** The first is the built-in one, which nothing can be added to. */
  catalogues: CatalogueVersion[];
  current: CatalogueVersion;
}

export function CatalogueSwitcher({ path, catalogues, current }: Props): ReactNode {
  const router = useRouter();
  const [importing, setImporting] = useState(false);
  // The user's tools go into a catalogue of their own, unless they name an example's.
  const isOwn = current.catalogue !== catalogues[0]?.catalogue && !current.name.startsWith(EXAMPLE_NAME_PREFIX);
  return (
    <>
      <select
        aria-label="Catalogue"
        value={current.catalogue}
        onChange={({ target }) => router.push(buildHref(path, { catalogue: target.value }))}
        className={`${FORM_CONTROL_CLASSES} min-w-0 max-w-36 truncate xl:max-w-48`}
      >
        {catalogues.map(({ catalogue, name }) => (
          <option key={catalogue} value={catalogue}>
            {name}
          </option>
        ))}
      </select>
      <Button title="Import tools" onClick={() => setImporting(true)}>
        <Upload /> <span className="max-lg:sr-only">Import tools</span>
      </Button>
      {importing && (
        <ToolImportDialog
          name={isOwn ? current.name : undefined}
          onClose={() => setImporting(false)}
          onImported={({ catalogue, number }) => {
            const before = catalogues.find((each) => each.catalogue === catalogue)?.number;
            // An import that makes a new version of an existing catalogue opens the comparison with the previous
            // version.
            router.push(
              before && before < number
                ? buildHref('/catalogue', { catalogue, to: number })
                : buildHref(path, { catalogue }),
            );
          }}
        />
      )}
    </>
  );
}
