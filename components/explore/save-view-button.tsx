'use client';

import { Bookmark } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { saveViewAction } from '@/app/explore-actions';
import { MAX_VIEW_NAME_LENGTH } from '@/lib/picture/saved-view';
import { IconButton } from '../ui/button';
import { Checkbox, TextField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';
import type { ExploreSelection } from './selection';

export function SaveViewButton({ selection }: { selection: ExploreSelection }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton label="Save this view" onClick={() => setOpen(true)}>
        <Bookmark />
      </IconButton>
      {isOpen && (
        <FormDialog
          title="Save this view"
          submit="Save"
          action={(form) => saveViewAction(selection, form)}
          onClose={() => setOpen(false)}
        >
          <TextField
            name="name"
            label="Name"
            hint="It is listed on the left, and any report on this catalogue can show its picture."
            required
            maxLength={MAX_VIEW_NAME_LENGTH}
          />
          <Checkbox name="replaces" label="Replace a view of the same name" />
        </FormDialog>
      )}
    </>
  );
}
