'use client';

import { Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ServerActionResult } from '@/app/answer';
import { importRecipesAction } from '@/app/recipes/actions';
import { formatCount } from '@/lib/support/text';
import { FileUploadButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { ErrorAlert } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';

interface Question {
  upload: FormData;
  /** The saved recipes that the file would replace. */
  names: string[];
  keepsMistakes: boolean;
  /** Why the file was refused. */
  fault?: string;
}

/** Loads a recipes or scenarios file. It asks before it takes one with mistakes, or replaces a saved recipe. */
export function LoadRecipesButton({ catalogue }: { catalogue: string }): ReactNode {
  const [question, setQuestion] = useState<Question>();
  async function load({ upload, names, keepsMistakes }: Question): Promise<ServerActionResult<void>> {
    const answer = await importRecipesAction(catalogue, upload, names, keepsMistakes);
    if ('error' in answer && (keepsMistakes || names.length > 0)) return answer;
    if ('error' in answer) setQuestion({ upload, names, keepsMistakes: true, fault: answer.error });
    else if (answer.value.length > 0) setQuestion({ upload, names: [...names, ...answer.value], keepsMistakes });
    return { value: undefined };
  }
  // An answer may have raised the next question.
  const close = (): void => setQuestion((latest) => (latest === question ? undefined : latest));
  return (
    <>
      <FileUploadButton
        label="Load recipes or scenarios"
        action={(upload) => load({ upload, names: [], keepsMistakes: false })}
      >
        <Upload /> Load
      </FileUploadButton>
      {question && (
        <FormDialog
          key={question.names.length}
          title={
            question.fault ? 'Nothing was loaded' : `Replace ${formatCount(question.names.length, 'saved recipe')}?`
          }
          submit={question.fault ? 'Load it as it is' : 'Replace'}
          action={() => load(question)}
          onClose={close}
          extra={<Button onClick={close}>Cancel</Button>}
        >
          <ErrorAlert text={question.fault} />
          <p className="text-muted">
            {question.fault
              ? 'Correct the file, or load it as it is. What has a mistake cannot run until you correct it in the editor.'
              : 'The file differs from what is saved under the same name. Nothing has been loaded yet. To keep both, change the name in the file.'}
          </p>
          <ul className="wrap-anywhere list-disc pl-4 font-medium empty:hidden">
            {question.names.map((name) => (
              <li key={name}>{name}</li>
            ))}
          </ul>
        </FormDialog>
      )}
    </>
  );
}
