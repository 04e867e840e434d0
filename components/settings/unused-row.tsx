'use client';

import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { removeTargetAction } from '@/app/settings/actions';
import type { WorkspaceSettings } from '@/lib/workspace/settings/settings';
import { ServerActionButton } from '../ui/action-button';

export const UnusedTargetRow = ({ name, destination }: WorkspaceSettings['unused'][number]): ReactNode => (
  <li aria-label={name} className="flex items-center gap-3 px-4 py-3">
    <div className="wrap-anywhere min-w-0 flex-1">
      <p className="font-medium">{name}</p>
      <p className="text-muted text-xs">{destination}</p>
    </div>
    <ServerActionButton
      tone="icon"
      label={`Remove ${name}`}
      confirm={`Remove “${name}”? Its runs stay.`}
      action={() => removeTargetAction(name)}
    >
      <Trash2 />
    </ServerActionButton>
  </li>
);
