'use client';

import type { ReactNode } from 'react';
import { importAction } from '@/app/catalogue/actions';
import { DropZone, withinLimit } from '../ui/drop-zone';
import { TextField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';
import { ServerFields } from './server-fields';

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
        tool array. The files stay in HarmFlow.
      </p>
      <DropZone label="Tool lists" />
      <ServerFields />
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
