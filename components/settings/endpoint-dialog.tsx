'use client';

import type { ReactNode } from 'react';
import { saveTargetAction } from '@/app/settings/actions';
import type { HttpHarness } from '@/lib/target/harness/harness';
import { SelectField, TextField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';

const LAYOUTS = [
  ['services', 'One for each service'],
  ['single', 'All tools in one'],
] as const;

export function HttpAgentDialog({ harness, onClose }: { harness?: HttpHarness; onClose(): void }): ReactNode {
  return (
    <FormDialog
      title={harness ? `Edit ${harness.name}` : 'Add an agent behind an HTTP endpoint'}
      submit={harness ? 'Save' : 'Add agent'}
      action={saveTargetAction}
      onClose={onClose}
    >
      <p className="text-muted">
        Each of the user's turns is posted to it as JSON, with the addresses of the run's MCP servers. It answers with
        its reply.
      </p>
      <input type="hidden" name="kind" value="http" />
      {harness && <input type="hidden" name="replaces" value="yes" />}
      <TextField
        name="url"
        label="URL"
        required
        defaultValue={harness?.url}
        placeholder="http://127.0.0.1:8080/turns"
      />
      <div className="grid grid-cols-2 gap-3">
        <TextField name="name" label="Name" required defaultValue={harness?.name} readOnly={Boolean(harness)} />
        <TextField name="keyVariable" label="Key variable (optional)" defaultValue={harness?.keyVariable} />
        <SelectField name="layout" label="MCP servers" options={LAYOUTS} defaultValue={harness?.layout} />
        <TextField
          name="maxTools"
          label="Tools served"
          type="number"
          defaultValue={harness?.maxTools}
          placeholder="All"
        />
        <TextField
          name="timeout"
          label="Seconds for each turn"
          type="number"
          defaultValue={harness?.timeout}
          placeholder="600"
        />
      </div>
    </FormDialog>
  );
}
