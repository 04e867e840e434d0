'use client';

import { Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Answer } from '@/app/answer';
import { loadRecipesAction } from '@/app/recipes/actions';
import { counted } from '@/lib/support/text';
import { UploadButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { FormDialog } from '../ui/form-dialog';

/** Loads a recipes or scenarios file, and asks before it replaces a saved recipe. */
export function LoadRecipesButton({ catalogue }: { catalogue: string }): ReactNode {
  const [question, setQuestion] = useState<{ upload: FormData; names: string[] }>();
  async function load(upload: FormData, replaces: string[] = []): Promise<Answer<void>> {
    const answer = await loadRecipesAction(catalogue, upload, replaces);
    if ('error' in answer) return answer;
    if (answer.value.length === 0) return { value: undefined };
    setQuestion({ upload, names: [...replaces, ...answer.value] });
    return replaces.length > 0 ? { error: 'More of them were saved meanwhile.' } : { value: undefined };
  }
  const close = (): void => setQuestion(undefined);
  return (
    <>
      <UploadButton label="Load recipes or scenarios" action={load}>
        <Upload /> Load
      </UploadButton>
      {question && (
        <FormDialog
          title={`Replace ${counted(question.names.length, 'saved recipe')}?`}
          submit="Replace"
          action={() => load(question.upload, question.names)}
          onClose={close}
          extra={<Button onClick={close}>Cancel</Button>}
        >
          <p className="text-muted">
            The file differs from what is saved under the same name. Nothing has been loaded yet. To keep both, change
            the name in the file.
          </p>
          <ul className="wrap-anywhere list-disc pl-4 font-medium">
            {question.names.map((name) => (
              <li key={name}>{name}</li>
            ))}
          </ul>
        </FormDialog>
      )}
    </>
  );
}
