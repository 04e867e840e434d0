'use client';

import { type ReactNode, useState } from 'react';
import { startModelProfileCheckAction } from '@/app/catalogue/actions';
import type { ModelTarget } from '@/lib/target/target';
import { ModelSettingsDialog } from '../settings/model-dialog';
import { ServerActionButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { FORM_CONTROL_CLASSES } from '../ui/form';

export function ModelProfileCheckControls({
  catalogue,
  models,
}: {
  catalogue: string;
  models: ModelTarget[];
}): ReactNode {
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
            className={FORM_CONTROL_CLASSES}
          >
            {models.map((each) => (
              <option key={each.name}>{each.name}</option>
            ))}
          </select>
          <ServerActionButton action={() => startModelProfileCheckAction(catalogue, model.name)}>
            Check profiles
          </ServerActionButton>
        </>
      )}
      <Button onClick={() => setAdding(true)}>Add a model</Button>
      {adding && <ModelSettingsDialog onClose={() => setAdding(false)} onSaved={setName} />}
    </>
  );
}
