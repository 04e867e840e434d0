'use client';

import type { ReactNode } from 'react';
import { assignRoleAction } from '@/app/settings/actions';
import { ROLES, type Role } from '@/lib/models/roles';
import { Badge } from '../ui/badge';
import { Choices, controlStyle } from '../ui/form';
import { useAction } from '../ui/use-action';

interface Props {
  part: Role;
  holder?: string;
  models: string[];
  locked: boolean;
}

export function RoleRow({ part, holder, models, locked }: Props): ReactNode {
  const { label, job, without } = ROLES[part];
  const assign = useAction((name: string) => assignRoleAction(part, name));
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
        className={`${controlStyle} w-52 shrink-0 disabled:bg-raised`}
      >
        <Choices options={[['', without], ...models, ...(isMissing ? [holder] : [])]} />
      </select>
    </li>
  );
}
