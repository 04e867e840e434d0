'use client';

import type { ReactNode } from 'react';
import { importServicesAction, planServiceImportAction } from '@/app/catalogue/actions';
import { Spinner } from '../ui/badge';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { FileDropZone, withUploadSizeLimit } from '../ui/drop-zone';
import { ErrorAlert, TextField } from '../ui/form';
import { useServerAction } from '../ui/use-server-action';
import { WorkProgressLine } from '../ui/work-progress';
import { ToolImportPreview } from './import-review';
import { McpServerFields } from './server-fields';

interface Props {
  name?: string;
  onImported(version: { catalogue: string; number: number }): void;
  onClose(): void;
}

/** One form in two steps. The first step's fields stay in it, hidden, so that Back finds them as they were. */
export function ToolImportDialog({ name, onImported, onClose }: Props): ReactNode {
  const planning = useServerAction(withUploadSizeLimit(planServiceImportAction));
  const importing = useServerAction(withUploadSizeLimit(importServicesAction), (version) => {
    onClose();
    onImported(version);
  });
  const plan = planning.data;
  const step = plan ? importing : planning;
  const goBack = (): void => {
    planning.reset();
    importing.reset();
  };
  return (
    <Dialog title="Import tools" onClose={onClose}>
      <form
        className="flex flex-col gap-4"
        onChange={() => step.isError && step.reset()}
        onSubmit={(event) => {
          event.preventDefault();
          step.mutate(new FormData(event.currentTarget));
        }}
      >
        <div hidden={Boolean(plan)} className="flex flex-col gap-4">
          <p className="text-muted">
            One file for each service: an MCP tool list, an OpenAPI or Google Discovery document, or the tools of a
            request to a model. Add any files that it refers to. An MCP client's config works too. The files stay in
            HarmFlow.
          </p>
          <FileDropZone label="Tool lists" />
          <McpServerFields />
          <TextField
            name="name"
            label="Catalogue"
            defaultValue={name}
            placeholder="Support agent"
            hint="The services that one agent can use. A new name makes a new catalogue; a known one is added to."
          />
        </div>
        {plan && <ToolImportPreview plan={plan} />}
        <ErrorAlert text={step.error && `${step.error.message}\nNothing was changed.`} />
        <div className="flex items-center justify-end gap-2">
          {step.isPending && <WorkProgressLine className="mr-auto" />}
          {plan && (
            <Button type="button" disabled={step.isPending} onClick={goBack}>
              Back
            </Button>
          )}
          <Button type="submit" tone="primary" disabled={step.isPending}>
            {step.isPending && <Spinner />} {plan ? 'Import' : 'Continue'}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
