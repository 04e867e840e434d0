'use client';

import { FileJson } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { importAction } from '@/app/catalogue/actions';
import { MAX_FILE_BYTES } from '@/lib/catalog/limits';
import { Spinner } from '../ui/badge';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Fault, submitTo, TextField } from '../ui/form';
import { useAction } from '../ui/use-action';

export function ImportDialog({
  name,
  onImported,
  onClose,
}: {
  name?: string;
  onImported(version: { catalogue: string; number: number }): void;
  onClose(): void;
}): ReactNode {
  const [files, setFiles] = useState<File[]>([]);
  const upload = useAction(importAction, onImported);
  // The server would drop the request without saying why.
  const tooLarge = files.reduce((sum, file) => sum + file.size, 0) > MAX_FILE_BYTES;
  return (
    <Dialog title="Import tools" onClose={onClose}>
      <form className="flex flex-col gap-4" onSubmit={submitTo(upload.mutate)}>
        <p className="text-muted">
          One file for each service: an MCP tool list, an OpenAPI or Google Discovery document, or an OpenAI or
          Anthropic tool array. The files stay on this machine.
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
        <details>
          <summary className="font-medium">Or ask a running MCP server</summary>
          <div className="mt-2 grid grid-cols-2 gap-3 *:first:col-span-2">
            <TextField
              name="url"
              label="Address"
              placeholder="http://127.0.0.1:8000/mcp"
              hint="Streamable HTTP. HarmFlow calls only tools/list. An mcpServers file works too."
            />
            <TextField name="service" label="Service name (optional)" />
            <TextField name="token" type="password" label="Bearer token (optional)" hint="Used once, and not stored." />
          </div>
        </details>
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
        <Button type="submit" tone="primary" className="self-end" disabled={tooLarge || upload.isPending}>
          {upload.isPending && <Spinner />} Import
        </Button>
      </form>
    </Dialog>
  );
}
