'use client';

import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { addTargetAction, removeTargetAction } from '@/app/actions';
import type { ModelTarget } from '@/lib/target/target';
import { Button, IconButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Fault, submitTo, TextField } from '../ui/form';
import { Section } from '../ui/section';
import { useAction } from '../ui/use-action';

export function ModelDialog({
  models,
  onAdded,
  onClose,
}: {
  models: ModelTarget[];
  onAdded(name: string): void;
  onClose(): void;
}): ReactNode {
  const add = useAction(addTargetAction, (name) => {
    onAdded(name);
    onClose();
  });
  const remove = useAction(removeTargetAction);
  return (
    <Dialog title="Add a model" onClose={onClose}>
      <form className="flex flex-col gap-3" onSubmit={submitTo(add.mutate)}>
        <p className="text-muted">
          Any model that can call tools, behind an OpenAI-compatible endpoint such as Ollama, llama.cpp, vLLM or
          OpenRouter.
        </p>
        <TextField name="baseUrl" label="Base URL" required placeholder="http://127.0.0.1:11434/v1" />
        <TextField name="model" label="Model id" required placeholder="qwen3:8b" />
        <TextField name="name" label="Name (optional)" hint="What to call it here. Its id, if you leave this empty." />
        <TextField
          name="keyVariable"
          label="Key variable (optional)"
          placeholder="OPENAI_API_KEY"
          hint="The environment variable that holds the key. The key itself is never stored or shown."
        />
        <Fault text={(add.error ?? remove.error)?.message} />
        <Button type="submit" tone="primary" className="self-end" disabled={add.isPending}>
          Add model
        </Button>
      </form>
      {models.length > 0 && (
        <div className="mt-4 border-t pt-4">
          <Section title="Added already">
            <ul>
              {models.map(({ name, baseUrl }) => (
                <li key={name} className="flex items-center gap-2">
                  <span className="truncate font-medium">{name}</span>
                  <span className="flex-1 truncate text-muted">{baseUrl}</span>
                  <IconButton label={`Remove ${name}`} onClick={() => remove.mutate(name)}>
                    <Trash2 />
                  </IconButton>
                </li>
              ))}
            </ul>
          </Section>
        </div>
      )}
    </Dialog>
  );
}
