'use client';

import { Pencil, ShieldCheck, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { confirmIsolatedAction, removeTargetAction } from '@/app/settings/actions';
import { keyVariableOf, providerOf } from '@/lib/models/endpoint';
import type { Entry } from '@/lib/workspace/settings/settings';
import { ActionButton } from '../ui/action-button';
import { Badge } from '../ui/badge';
import { Button, IconButton } from '../ui/button';
import { useConnectionTest } from './connection';
import { EndpointDialog } from './endpoint-dialog';
import { IsolationDialog } from './isolation-dialog';
import { ModelDialog } from './model-dialog';

const KINDS = { command: 'Command', http: 'HTTP endpoint', attach: 'Attach' };

export function TargetRow({ entry: { target, destination, source, unconfirmed, fault } }: { entry: Entry }): ReactNode {
  const { name } = target;
  const [dialog, setDialog] = useState<'edit' | 'isolate'>();
  const close = (): void => setDialog(undefined);
  const test = useConnectionTest(name);
  const variable = target.kind === 'model' && keyVariableOf(target);
  const isolation = unconfirmed ? (
    <Button onClick={() => setDialog('isolate')}>Confirm isolation</Button>
  ) : (
    <ActionButton label={`Take back the confirmation of ${name}`} action={() => confirmIsolatedAction(name, false)}>
      <ShieldCheck /> Isolated
    </ActionButton>
  );
  return (
    <li aria-label={name} className="flex flex-col gap-2 px-4 py-3">
      <div className="flex items-center gap-1">
        <div className="mr-3 min-w-0 flex-1">
          <p className="wrap-anywhere flex flex-wrap items-center gap-2 font-medium">
            {name}
            <Badge>{target.kind === 'model' ? providerOf(target).label : KINDS[target.kind]}</Badge>
            {source === 'config' && <Badge title="Change it in the config file.">Config file</Badge>}
          </p>
          <p className="wrap-anywhere text-muted text-xs">
            {target.kind === 'attach'
              ? 'Shows the request and the addresses, for any MCP client to pick up.'
              : destination}
            {variable && !fault && `, with the key in ${variable}`}
          </p>
          {fault && <p className="text-caution text-xs">{fault}</p>}
        </div>
        {source === 'page' && (
          <>
            <IconButton label={`Edit ${name}`} onClick={() => setDialog('edit')}>
              <Pencil />
            </IconButton>
            <ActionButton
              tone="icon"
              label={`Remove ${name}`}
              confirm={`Remove “${name}”? Its runs stay.`}
              action={() => removeTargetAction(name)}
            >
              <Trash2 />
            </ActionButton>
          </>
        )}
        {target.kind === 'model' ? test.button : isolation}
      </div>
      {test.result}
      {dialog === 'isolate' && <IsolationDialog name={name} submit="Confirm" onClose={close} />}
      {dialog === 'edit' && target.kind === 'model' && (
        <ModelDialog model={target} onSaved={test.reset} onClose={close} />
      )}
      {dialog === 'edit' && target.kind === 'http' && <EndpointDialog harness={target} onClose={close} />}
    </li>
  );
}
