'use client';

import { type ReactNode, useState } from 'react';
import { saveTargetAction } from '@/app/settings/actions';
import { USUAL_CONCURRENCY, USUAL_TIMEOUT } from '@/lib/models/endpoint';
import { PROVIDER_IDS, PROVIDERS, type ProviderId } from '@/lib/models/providers';
import { type ModelTarget, USUAL_STEPS } from '@/lib/target/target';
import { useLocked } from '../shell/locked';
import { Dialog } from '../ui/dialog';
import { SelectField, TextArea, TextField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';
import { ConfigOnly } from './config-only';
import { useConnectionTest } from './connection';

interface Props {
  /** The one to edit. */
  model?: ModelTarget;
  onSaved?(name: string): void;
  onClose(): void;
}

const PROVIDER_CHOICES = PROVIDER_IDS.map((id) => [id, PROVIDERS[id].label] as const);

export function ModelDialog(props: Props): ReactNode {
  if (!useLocked()) return <ModelForm {...props} />;
  return (
    <Dialog title="Add a model" onClose={props.onClose}>
      <ConfigOnly what="a model" />
      <p className="mt-3 text-muted">The Settings screen says where the file is, and has an example.</p>
    </Dialog>
  );
}

function ModelForm({ model, onSaved, onClose }: Props): ReactNode {
  const [provider, setProvider] = useState<ProviderId>(model?.provider ?? 'compatible');
  const { baseUrl, keyVariable, limits } = PROVIDERS[provider];
  const test = useConnectionTest();
  const number = (name: string, label: string, value?: number, usual?: number): ReactNode => (
    <TextField
      name={name}
      label={label}
      type="number"
      step="any"
      defaultValue={value}
      placeholder={usual?.toString()}
    />
  );
  return (
    <FormDialog
      title={model ? `Edit ${model.name}` : 'Add a model'}
      submit={model ? 'Save' : 'Add model'}
      action={saveTargetAction}
      onDone={onSaved}
      onClose={onClose}
      extra={test.button}
    >
      <div className="grid grid-cols-2 gap-3" onChange={test.reset}>
        <SelectField
          name="provider"
          label="Provider"
          options={PROVIDER_CHOICES}
          value={provider}
          onChange={({ target }) => setProvider(target.value as ProviderId)}
        />
        <TextField name="model" label="Model id" required defaultValue={model?.model} />
        <div className="col-span-2">
          <TextField
            name="baseUrl"
            label={baseUrl ? 'Base URL (optional)' : 'Base URL'}
            required={!baseUrl}
            defaultValue={model?.baseUrl}
            placeholder={baseUrl ?? 'http://127.0.0.1:11434/v1'}
            hint={baseUrl ? undefined : 'Ollama, llama.cpp, vLLM, OpenRouter and the like.'}
          />
        </div>
        <TextField
          name="keyVariable"
          label="Key variable (optional)"
          defaultValue={model?.keyVariable}
          placeholder={keyVariable}
          hint="The environment variable that holds the key. The key is never stored or shown."
        />
        <TextField
          name="name"
          label="Name (optional)"
          defaultValue={model?.name}
          readOnly={Boolean(model)}
          hint="What to call it here. Its id, if you leave this empty."
        />
      </div>
      {model && <input type="hidden" name="replaces" value="yes" />}
      <details open={Boolean(model?.system ?? model?.maxSteps ?? model?.maxTools)}>
        <summary className="font-medium">As a target</summary>
        <div className="mt-2 grid grid-cols-2 gap-3 *:first:col-span-2">
          <TextArea name="system" label="System prompt" defaultValue={model?.system} placeholder="Your agent's own" />
          {number('maxSteps', 'Steps for each user turn', model?.maxSteps, USUAL_STEPS)}
          {number('maxTools', 'Tools offered', model?.maxTools, limits.usualTools)}
        </div>
      </details>
      <details open={Boolean(model?.price)}>
        <summary className="font-medium">Price and limits</summary>
        <div className="mt-2 grid grid-cols-6 gap-3 *:col-span-2 *:nth-[-n+4]:col-span-3">
          {number('price.input', '$ a million tokens in', model?.price?.input)}
          {number('price.output', '$ a million tokens out', model?.price?.output)}
          {number('temperature', 'Temperature', model?.temperature)}
          {number('maxOutputTokens', 'Tokens a reply', model?.maxOutputTokens)}
          {number('contextTokens', 'Context, as a judge', model?.contextTokens, limits.contextTokens)}
          {number('concurrency', 'Requests at once', model?.concurrency, USUAL_CONCURRENCY)}
          {number('timeout', 'Seconds for a reply', model?.timeout, USUAL_TIMEOUT)}
        </div>
      </details>
      {test.result}
    </FormDialog>
  );
}
