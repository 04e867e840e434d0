'use client';

import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { addTargetAction, removeTargetAction } from '@/app/actions';
import type { ModelTarget } from '@/lib/target/target';
import { ActionButton } from '../ui/action-button';
import { TextField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';
import { Section } from '../ui/section';

interface Props {
  models: ModelTarget[];
  onAdded(name: string): void;
  onClose(): void;
}

export function ModelDialog({ models, onAdded, onClose }: Props): ReactNode {
  const added = models.length > 0 && (
    <div className="mt-4 border-t pt-4">
      <Section title="Added already">
        <ul>
          {models.map(({ name, baseUrl }) => (
            <li key={name} className="flex items-center gap-2">
              <span className="truncate font-medium">{name}</span>
              <span className="flex-1 truncate text-muted">{baseUrl}</span>
              <ActionButton tone="icon" label={`Remove ${name}`} action={() => removeTargetAction(name)}>
                <Trash2 />
              </ActionButton>
            </li>
          ))}
        </ul>
      </Section>
    </div>
  );
  return (
    <FormDialog
      title="Add a model"
      submit="Add model"
      action={addTargetAction}
      onDone={onAdded}
      onClose={onClose}
      footer={added}
    >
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
    </FormDialog>
  );
}
