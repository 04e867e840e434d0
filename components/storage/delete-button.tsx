'use client';

import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  deleteCampaignAction,
  deleteCatalogueAction,
  weighCampaignAction,
  weighCatalogueAction,
} from '@/app/storage-actions';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Fault } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';
import { useAction } from '../ui/use-action';

const KINDS = {
  catalogue: {
    title: 'Delete this catalogue?',
    weigh: weighCatalogueAction,
    remove: deleteCatalogueAction,
    next: '/catalogue',
  },
  campaign: {
    title: 'Delete this campaign?',
    weigh: weighCampaignAction,
    remove: deleteCampaignAction,
    next: '/campaigns',
  },
  /** A batch of runs that were made elsewhere, such as an audit. */
  runs: { title: 'Delete these runs?', weigh: weighCampaignAction, remove: deleteCampaignAction, next: '/runs' },
};

/** Says what would go, and asks first. */
export function DeleteButton({ kind, id }: { kind: keyof typeof KINDS; id: string }): ReactNode {
  const { title, weigh, remove, next } = KINDS[kind];
  const { data: what, error, isPending, mutate, reset } = useAction(weigh);
  return (
    <>
      <Button disabled={isPending} onClick={() => mutate(id)}>
        <Trash2 /> Delete
      </Button>
      {error && (
        <Dialog title="Nothing was changed" onClose={reset}>
          <Fault text={error.message} />
        </Dialog>
      )}
      {what && (
        <FormDialog
          title={title}
          submit="Delete for good"
          action={() => remove(id)}
          // A full load, so that nothing which the browser has kept still shows it.
          onDone={() => window.location.replace(next)}
          onClose={reset}
        >
          <p className="wrap-anywhere">This deletes {what}. It cannot be undone.</p>
        </FormDialog>
      )}
    </>
  );
}
