'use client';

import type { ReactNode } from 'react';
import { importAction } from '@/app/catalogue/actions';
import { DropZone, withinLimit } from '../ui/drop-zone';
import { TextField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';

interface Props {
  name?: string;
  onImported(version: { catalogue: string; number: number }): void;
  onClose(): void;
}

export function ImportDialog({ name, onImported, onClose }: Props): ReactNode {
  return (
    <FormDialog
      title="Import tools"
      submit="Import"
      action={withinLimit(importAction)}
      onDone={onImported}
      onClose={onClose}
    >
      <p className="text-muted">
        One file for each service: an MCP tool list, an OpenAPI or Google Discovery document, or an OpenAI or Anthropic
        tool array. The files stay on this machine.
      </p>
      <DropZone label="Tool lists" />
      <details>
        <summary className="font-medium">Or ask a running MCP server</summary>
        <div className="mt-2 grid grid-cols-2 gap-3 *:first:col-span-2">
          <TextField
            name="url"
            label="Address"
            placeholder="http://127.0.0.1:8000/mcp"
            hint="Streamable HTTP. HarmFlow calls only tools/list. An mcpServers file works too."
          />
          <TextField name="service" label="Service name (optional)" />
          <TextField name="token" type="password" label="Bearer token (optional)" hint="Used once, and not stored." />
        </div>
      </details>
      <TextField
        name="name"
        label="Catalogue"
        defaultValue={name}
        placeholder="Support agent"
        hint="The services that one agent can use. A new name makes a new catalogue; a known one is added to."
      />
    </FormDialog>
  );
}
