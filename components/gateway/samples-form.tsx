'use client';

import { type ReactNode, useState } from 'react';
import { takeGatewaySamplesAction } from '@/app/fixes/gateway/actions';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { Spinner } from '../ui/badge';
import { SingleClickButton } from '../ui/button';
import { ErrorAlert, FORM_CONTROL_CLASSES, SelectOptionList } from '../ui/form';
import { CARD_CLASSES, TitledSection } from '../ui/section';
import { useServerAction } from '../ui/use-server-action';

export function GatewaySamplesForm({
  catalogues,
  initial,
}: {
  catalogues: CatalogueVersion[];
  initial: string;
}): ReactNode {
  const [chosen = initial, setChosen] = useState<string>();
  const take = useServerAction(takeGatewaySamplesAction);
  return (
    <TitledSection title="Samples">
      <div className={CARD_CLASSES}>
        <p className="text-muted">
          Give a catalogue the fields of the real results, without their values, so that the sandbox stops inventing
          fields. Your own samples stay as they are.
        </p>
        <div className="flex items-center gap-2">
          <select
            aria-label="Catalogue that gets the samples"
            value={chosen}
            onChange={({ target }) => {
              setChosen(target.value);
              take.reset();
            }}
            className={`${FORM_CONTROL_CLASSES} flex-1`}
          >
            <SelectOptionList options={catalogues.map(({ catalogue, name }) => [catalogue, name] as const)} />
          </select>
          <SingleClickButton disabled={take.isPending} onClick={() => take.mutate(chosen)}>
            {take.isPending && <Spinner />} Take the shapes
          </SingleClickButton>
        </div>
        <div role="status" className="wrap-anywhere flex flex-col gap-1 empty:hidden">
          {take.data?.map((sentence) => (
            <p key={sentence}>{sentence}</p>
          ))}
        </div>
        <ErrorAlert text={take.error?.message} />
      </div>
    </TitledSection>
  );
}
