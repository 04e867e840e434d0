'use client';

import { Plug } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { loadGatewayLaunchAction } from '@/app/fixes/gateway/actions';
import {
  formatHttpGatewayCommand,
  formatStdioClientConfig,
  HTTP_CLIENT_CONFIG,
  isTakenForPolicyFile,
} from '@/lib/workspace/gateway/client-lines';
import { Spinner } from '../ui/badge';
import { Button } from '../ui/button';
import { CopyableText } from '../ui/copyable-text';
import { Dialog } from '../ui/dialog';
import { Checkbox, ErrorAlert, SelectField, TextField } from '../ui/form';
import { TitledSection } from '../ui/section';
import { useServerQuery } from '../ui/use-server-query';

const SERVERS_PLACEHOLDER = '/path/to/servers.json';
const TRANSPORTS = [
  ['stdio', 'The client starts it (stdio)'],
  ['http', 'It runs by itself (HTTP)'],
] as const;

interface Props {
  catalogue: string;
  /** The name of a saved policy. */
  policy: string;
}

function ClientLinesForm({ catalogue, policy }: Props): ReactNode {
  const { data, error } = useServerQuery(['gateway-launch', catalogue], () => loadGatewayLaunchAction(catalogue));
  const [servers, setServers] = useState('');
  const [transport, setTransport] = useState('stdio');
  const [observe, setObserve] = useState(false);
  if (!data) return error ? <ErrorAlert text={error.message} /> : <Spinner />;
  const choices = { servers: servers.trim() || SERVERS_PLACEHOLDER, policy, catalogue: data.catalogueName, observe };
  const notes = [
    transport === 'http' && 'For YOUR_TOKEN, use the output of openssl rand -hex 32 in both places.',
    data.launch.usesPostgres && 'For YOUR_DATABASE_URL, use the DATABASE_URL of this workspace.',
    isTakenForPolicyFile(policy) && "This policy's name reads as a file's, so download it and give its path.",
    'The gateway takes the latest saved revision when it starts.',
  ];
  return (
    <div className="flex flex-col gap-4">
      <p>
        Move your real servers out of the client's configuration, into an <code className="text-xs">mcpServers</code>{' '}
        file of their own. The client can reach any that you leave there without the gateway.
      </p>
      <div className="grid grid-cols-2 gap-3">
        <TextField
          label="That file's full path"
          placeholder={SERVERS_PLACEHOLDER}
          value={servers}
          onChange={({ target }) => setServers(target.value)}
        />
        <SelectField
          label="The gateway"
          options={TRANSPORTS}
          value={transport}
          onChange={({ target }) => setTransport(target.value)}
        />
      </div>
      <Checkbox
        label="Only observe"
        hint="Refuse nothing, and record what would have been refused."
        checked={observe}
        onChange={({ target }) => setObserve(target.checked)}
      />
      {transport === 'http' && (
        <CopyableText title="Start the gateway" text={formatHttpGatewayCommand(data.launch, choices)} rows={6} />
      )}
      <CopyableText
        title="Paste into the client's configuration"
        text={transport === 'http' ? HTTP_CLIENT_CONFIG : formatStdioClientConfig(data.launch, choices)}
        rows={transport === 'http' ? 11 : 21}
      />
      <p className="text-muted text-xs">{notes.filter(Boolean).join(' ')}</p>
    </div>
  );
}

/** The lines that put a gateway with this policy between an MCP client and its servers. */
export function GatewayClientLines(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <TitledSection title="Enforce it">
      <p className="text-muted">
        A gateway checks each real call against the saved policy, before it reaches your MCP servers.
      </p>
      <Button className="self-start" onClick={() => setOpen(true)}>
        <Plug /> Connect a client
      </Button>
      {isOpen && (
        <Dialog title="Connect a client" onClose={() => setOpen(false)}>
          <ClientLinesForm {...props} />
        </Dialog>
      )}
    </TitledSection>
  );
}
