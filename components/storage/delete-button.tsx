'use client';

import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  deleteCampaignAction,
  deleteCatalogueAction,
  previewCampaignDeletionAction,
  previewCatalogueDeletionAction,
} from '@/app/storage-actions';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Checkbox, ErrorAlert } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';
import { useServerAction } from '../ui/use-server-action';
import { leaveDeletedPage } from '../ui/use-unload-warning';

const KINDS = {
  catalogue: {
    title: 'Delete this catalogue?',
    weigh: previewCatalogueDeletionAction,
    remove: deleteCatalogueAction,
    next: '/catalogue',
  },
  campaign: {
    title: 'Delete this campaign?',
    weigh: previewCampaignDeletionAction,
    remove: deleteCampaignAction,
    next: '/campaigns',
  },
  /** A batch of runs that were made elsewhere, such as an audit. */
  runs: {
    title: 'Delete these runs?',
    weigh: previewCampaignDeletionAction,
    remove: deleteCampaignAction,
    next: '/runs',
  },
};

/**
 * Deletes a catalogue, a campaign or a batch of runs, after showing what will be deleted and asking for confirmation.
 */
export function DeleteStoredDataButton({ kind, id }: { kind: keyof typeof KINDS; id: string }): ReactNode {
  const { title, weigh, remove, next } = KINDS[kind];
  const { data: preview, error, isPending, mutate, reset } = useServerAction(weigh);
  return (
    <>
      <Button disabled={isPending} onClick={() => mutate(id)}>
        <Trash2 /> Delete
      </Button>
      {error && (
        <Dialog title="Nothing was changed" onClose={reset}>
          <ErrorAlert text={error.message} />
        </Dialog>
      )}
      {preview && (
        <FormDialog
          title={title}
          submit="Delete for good"
          action={(form) => remove(id, form.has('withDecisions'))}
          onDone={() => leaveDeletedPage(next)}
          onClose={reset}
        >
          <p className="wrap-anywhere">This deletes {preview.what}. It cannot be undone.</p>
          {preview.decisions && (
            <Checkbox
              name="withDecisions"
              required
              label={`I understand that this also deletes ${preview.decisions}`}
              hint="To keep a frozen copy, download it from the report's page first."
            />
          )}
        </FormDialog>
      )}
    </>
  );
}
