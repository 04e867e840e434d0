'use client';

import { Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { startRuleDraftingAction } from '@/app/rules/actions';
import { ModelSettingsDialog } from '../settings/model-dialog';
import { Spinner } from '../ui/badge';
import { Button, getButtonClasses, SingleClickButton } from '../ui/button';
import { ErrorAlert, FORM_CONTROL_CLASSES, SelectOptionList, TextArea } from '../ui/form';
import { CARD_CLASSES } from '../ui/section';
import { useServerAction } from '../ui/use-server-action';

// The server says what the real limit is. This only keeps a wrong file out of the page.
const MAX_UPLOAD_BYTES = 1_000_000;

export interface DraftingModel {
  name: string;
  /** Where the text goes. */
  destination: string;
  system?: string;
}

interface Props {
  catalogue: string;
  /** The analyst's comes first. */
  models: DraftingModel[];
  text: string;
  onText(text: string): void;
  onStarted(job: string): void;
}

async function readTextFile(file: File): Promise<string> {
  if (file.size > MAX_UPLOAD_BYTES) throw new Error(`${file.name} is too large. Give the policy in parts.`);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error(`${file.name} is not UTF-8 text. Save it as text or Markdown, or paste its text.`, { cause });
  }
}

export function PolicyTextForm({ catalogue, models, text, onText, onStarted }: Props): ReactNode {
  const [name, setName] = useState<string>();
  const [isAdding, setAdding] = useState(false);
  const [fileError, setFileError] = useState<string>();
  const model = models.find((each) => each.name === name) ?? models[0];
  const prompted = models.filter(({ system }) => system?.trim());
  const start = useServerAction((chosen: string) => startRuleDraftingAction(catalogue, chosen, text), onStarted);
  function change(next: string): void {
    setFileError(undefined);
    start.reset();
    onText(next);
  }
  const replace = (next = ''): void =>
    void ((!text.trim() || text === next || window.confirm('Replace the text that is there?')) && change(next));
  return (
    <div className={CARD_CLASSES}>
      <TextArea
        label="System prompt or policy"
        rows={16}
        placeholder="Paste it here, as text or Markdown."
        value={text}
        onChange={({ target }) => change(target.value)}
      />
      <div className="flex flex-wrap gap-2">
        <label className={`${getButtonClasses()} relative cursor-pointer has-focus-visible:outline-2`}>
          <Upload /> Load a file
          <input
            type="file"
            className="sr-only"
            onChange={({ target }) => {
              const [file] = target.files ?? [];
              target.value = '';
              if (file) readTextFile(file).then(replace, ({ message }) => setFileError(message));
            }}
          />
        </label>
        {prompted.length > 0 && (
          <select
            aria-label="Take a target's system prompt"
            value=""
            onChange={({ target }) => replace(prompted.find((each) => each.name === target.value)?.system)}
            className={FORM_CONTROL_CLASSES}
          >
            <option value="" disabled>
              Take a target's system prompt
            </option>
            <SelectOptionList options={prompted.map((each) => each.name)} />
          </select>
        )}
      </div>
      <ErrorAlert text={fileError ?? start.error?.message} />
      <div className="flex flex-wrap items-center justify-end gap-2 border-t pt-3">
        <p className="wrap-anywhere min-w-56 flex-1 text-muted">
          {model
            ? `The text and the tools' descriptions go to ${model.destination}.`
            : 'Drafting needs a model, and none is set. Add one here or on the Settings screen.'}
        </p>
        {model && (
          <select
            aria-label="Model"
            value={model.name}
            onChange={({ target }) => setName(target.value)}
            className={FORM_CONTROL_CLASSES}
          >
            <SelectOptionList options={models.map((each) => each.name)} />
          </select>
        )}
        <Button onClick={() => setAdding(true)}>Add a model</Button>
        <SingleClickButton
          tone="primary"
          disabled={!model || !text.trim() || start.isPending}
          onClick={() => model && start.mutate(model.name)}
        >
          {start.isPending && <Spinner />} Draft rules
        </SingleClickButton>
      </div>
      {isAdding && <ModelSettingsDialog onClose={() => setAdding(false)} onSaved={setName} />}
    </div>
  );
}
