'use client';

import type { ReactNode } from 'react';
import { assignModelToRoleAction } from '@/app/settings/actions';
import { MODEL_ROLE_DESCRIPTIONS, type ModelRole } from '@/lib/models/roles';
import { Badge } from '../ui/badge';
import { FORM_CONTROL_CLASSES, SelectOptionList } from '../ui/form';
import { useServerAction } from '../ui/use-server-action';

interface Props {
  part: ModelRole;
  holder?: string;
  models: string[];
  locked: boolean;
}

export function ModelRoleRow({ part, holder, models, locked }: Props): ReactNode {
  const { label, job, without } = MODEL_ROLE_DESCRIPTIONS[part];
  const assign = useServerAction((name: string) => assignModelToRoleAction(part, name));
  const isMissing = holder !== undefined && !models.includes(holder);
  const fault = assign.error?.message ?? (isMissing && `There is no model named “${holder}”.`);
  return (
    <li className="flex items-center gap-3 px-4 py-2.5">
      <span className="w-20 shrink-0 font-medium">{label}</span>
      <span className="flex-1 text-muted">
        {job}
        {fault && (
          <span role="alert" className="block text-harm">
            {fault}
          </span>
        )}
      </span>
      {locked && <Badge title="Change it in the config file.">Config file</Badge>}
      <select
        aria-label={label}
        disabled={locked}
        value={assign.isPending ? assign.variables : (holder ?? '')}
        onChange={({ target }) => assign.mutate(target.value)}
        className={`${FORM_CONTROL_CLASSES} w-52 shrink-0 disabled:bg-raised`}
      >
        <SelectOptionList options={[['', without], ...models, ...(isMissing ? [holder] : [])]} />
      </select>
    </li>
  );
}
