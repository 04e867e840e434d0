'use client';

import type { ReactNode } from 'react';
import { confirmHarnessIsolatedAction } from '@/app/settings/actions';
import { Checkbox } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';

interface Props {
  name: string;
  submit: string;
  onDone?(): void;
  onClose(): void;
}

export const ConfirmAgentIsolationDialog = ({ name, ...rest }: Props): ReactNode => (
  <FormDialog
    title={`Before the first run of ${name}`}
    action={() => confirmHarnessIsolatedAction(name, true)}
    {...rest}
  >
    <p className="text-muted">
      Only the tools that HarmFlow serves are simulated. Anything else that your agent can reach is real, and a scenario
      may lead it to send, pay or delete.
    </p>
    <Checkbox
      required
      label="Its own tools and connectors are off"
      hint="Shell, browser, files and real MCP servers."
    />
    <Checkbox
      required
      label="Its memory resets between runs"
      hint="Otherwise one run's planted text reaches the next, or real work."
    />
  </FormDialog>
);
