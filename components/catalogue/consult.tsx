'use client';

import { type ReactNode, useState } from 'react';
import { consultAction } from '@/app/catalogue/actions';
import type { ModelTarget } from '@/lib/target/target';
import { ModelDialog } from '../settings/model-dialog';
import { ActionButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { controlStyle } from '../ui/form';

export function Consult({ catalogue, models }: { catalogue: string; models: ModelTarget[] }): ReactNode {
  const [name, setName] = useState<string>();
  const [adding, setAdding] = useState(false);
  const model = models.find((each) => each.name === name) ?? models[0];
  return (
    <>
      {model && (
        <>
          <select
            aria-label="Model"
            value={model.name}
            onChange={({ target }) => setName(target.value)}
            className={controlStyle}
          >
            {models.map((each) => (
              <option key={each.name}>{each.name}</option>
            ))}
          </select>
          <ActionButton action={() => consultAction(catalogue, model.name)}>Check profiles</ActionButton>
        </>
      )}
      <Button onClick={() => setAdding(true)}>Add a model</Button>
      {adding && <ModelDialog onClose={() => setAdding(false)} onSaved={setName} />}
    </>
  );
}
