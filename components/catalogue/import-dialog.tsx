'use client';

import { FileJson } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { importAction } from '@/app/catalogue/actions';
import { MAX_FILE_BYTES } from '@/lib/catalog/limits';
import { TextField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';

interface Props {
  name?: string;
  onImported(version: { catalogue: string; number: number }): void;
  onClose(): void;
}

export function ImportDialog({ name, onImported, onClose }: Props): ReactNode {
  const [files, setFiles] = useState<File[]>([]);
  const upload: typeof importAction = async (form) => {
    // The server would drop the request without saying why.
    const size = files.reduce((sum, file) => sum + file.size, 0);
    if (size > MAX_FILE_BYTES) return { error: 'The limit is 50 MB, for one file and for one upload.' };
    // An input with nothing chosen is still sent, as one empty file.
    if (files.length === 0) form.delete('files');
    return importAction(form);
  };
  return (
    <FormDialog title="Import tools" submit="Import" action={upload} onDone={onImported} onClose={onClose}>
      <p className="text-muted">
        One file for each service: an MCP tool list, an OpenAPI or Google Discovery document, or an OpenAI or Anthropic
        tool array. The files stay on this machine.
      </p>
      <div className="relative flex min-h-28 flex-col items-center justify-center gap-1 rounded-lg border border-stroke border-dashed p-4 text-center hover:bg-raised has-focus-visible:outline-2">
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
          onChange={({ target }) => setFiles([...(target.files ?? [])])}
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
    </FormDialog>
  );
}
