'use client';

import { Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ServerActionResult } from '@/app/answer';
import { importRecipesAction } from '@/app/recipes/actions';
import { formatCount } from '@/lib/support/text';
import { FileUploadButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { FormDialog } from '../ui/form-dialog';

/** Loads a recipes or scenarios file, and asks before it replaces a saved recipe. */
export function LoadRecipesButton({ catalogue }: { catalogue: string }): ReactNode {
  const [question, setQuestion] = useState<{ upload: FormData; names: string[] }>();
  async function load(upload: FormData, replaces: string[] = []): Promise<ServerActionResult<void>> {
    const answer = await importRecipesAction(catalogue, upload, replaces);
    if ('error' in answer) return answer;
    if (answer.value.length === 0) return { value: undefined };
    setQuestion({ upload, names: [...replaces, ...answer.value] });
    return replaces.length > 0 ? { error: 'More of them were saved meanwhile.' } : { value: undefined };
  }
  const close = (): void => setQuestion(undefined);
  return (
    <>
      <FileUploadButton label="Load recipes or scenarios" action={load}>
        <Upload /> Load
      </FileUploadButton>
      {question && (
        <FormDialog
          title={`Replace ${formatCount(question.names.length, 'saved recipe')}?`}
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
