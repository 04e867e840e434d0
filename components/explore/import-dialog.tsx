'use client';

import { FileJson } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { importAction } from '@/app/actions';
import { Spinner } from '../ui/badge';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Fault, TextField } from '../ui/form';
import { useAction } from '../ui/use-action';

const MAX_UPLOAD_BYTES = 50 * 2 ** 20;

export function ImportDialog({
  name,
  onImported,
  onClose,
}: {
  name?: string;
  onImported(catalogue: string): void;
  onClose(): void;
}): ReactNode {
  const [files, setFiles] = useState<File[]>([]);
  const upload = useAction(importAction, onImported);
  // The server would drop the request without saying why.
  const tooLarge = files.reduce((sum, file) => sum + file.size, 0) > MAX_UPLOAD_BYTES;
  return (
    <Dialog title="Import tools" onClose={onClose}>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          upload.mutate(new FormData(event.currentTarget));
        }}
      >
        <p className="text-muted">
          Give one JSON file for each service: its MCP server's reply to <code className="text-xs">tools/list</code>.
          The files stay on this machine.
        </p>
        <div className="relative flex min-h-28 flex-col items-center justify-center gap-1 rounded-lg border border-stroke border-dashed p-4 text-center focus-within:outline-2 hover:bg-raised">
          <FileJson className="size-5 text-muted" />
          <p className="wrap-anywhere font-medium">
            {files.length > 0 ? files.map((file) => file.name).join(', ') : 'Drop files here, or click to choose them'}
          </p>
          <input
            type="file"
            name="files"
            multiple
            aria-label="Tool lists"
            className="absolute inset-0 cursor-pointer opacity-0"
            onChange={(event) => {
              setFiles([...(event.target.files ?? [])]);
              upload.reset();
            }}
          />
        </div>
        <TextField
          name="name"
          label="Catalogue"
          defaultValue={name}
          placeholder="Support agent"
          hint="The services that one agent can use. A new name makes a new catalogue; a known one is added to."
        />
        <Fault
          text={
            tooLarge
              ? 'One upload can hold at most 50 MB. Import the files a few at a time.'
              : upload.error && `${upload.error.message}\nNothing was imported.`
          }
        />
        <Button
          type="submit"
          tone="primary"
          className="self-end"
          disabled={files.length === 0 || tooLarge || upload.isPending}
        >
          {upload.isPending && <Spinner />} Import
        </Button>
      </form>
    </Dialog>
  );
}
