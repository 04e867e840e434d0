import { Braces, Play } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import {
  type ArgumentTexts,
  findArgumentTexts,
  formatArgumentOption,
  parseArgumentsJson,
  parseArgumentTexts,
} from '@/lib/scenario/play/argument-texts';
import type { ToolArgumentField } from '@/lib/scenario/play/arguments';
import { getErrorMessage, InputError } from '@/lib/support/errors';
import type { JsonObject } from '@/lib/support/json';
import type { PlayableTool } from '@/lib/workspace/play/play';
import { Button, SingleClickButton } from '../ui/button';
import { ErrorAlert, SelectField, TextArea } from '../ui/form';

/** More optional arguments than this are folded away. */
const MAX_OPEN_OPTIONAL_FIELDS = 4;
const MAX_HINT_LENGTH = 240;

interface FieldProps {
  field: ToolArgumentField;
  text: string;
  onText(text: string): void;
}

function describeExpectedValue({ type, isTextList, outline, default: usual }: ToolArgumentField): string | undefined {
  if (isTextList) return 'One on each line';
  if (outline !== undefined) return JSON.stringify(outline);
  if (usual !== undefined) return formatArgumentOption(usual);
  return type === 'number' || type === 'integer' ? 'A number' : undefined;
}

function ArgumentInput({ field, text, onText }: FieldProps): ReactNode {
  const { name, type, description, isRequired } = field;
  const common = {
    label: isRequired ? name : `${name} (optional)`,
    hint: description.length > MAX_HINT_LENGTH ? `${description.slice(0, MAX_HINT_LENGTH)}…` : description,
    title: description.length > MAX_HINT_LENGTH ? description : undefined,
    value: text,
    onChange: ({ target }: { target: { value: string } }) => onText(target.value),
  };
  const options = field.options ?? (type === 'boolean' ? [true, false] : undefined);
  if (options) return <SelectField {...common} options={[['', '—'], ...options.map(formatArgumentOption)]} />;
  return (
    <TextArea
      {...common}
      rows={1}
      spellCheck={false}
      placeholder={describeExpectedValue(field)}
      className="field-sizing-content max-h-48 min-h-8 resize-none rounded-md border bg-panel px-2 py-1.5 placeholder:text-muted"
    />
  );
}

interface Props {
  tool: PlayableTool;
  isBusy: boolean;
  onCall(args: JsonObject): void;
}

/** A tool's arguments, as a form or as JSON. They stay after a call, so that it can be changed and made again. */
export function ToolCallForm({ tool: { fields, description }, isBusy, onCall }: Props): ReactNode {
  const [typed, setTyped] = useState<ArgumentTexts | string>(new Map());
  const [fault, setFault] = useState<string>();
  const isJson = typeof typed === 'string';
  const withArguments = (use: (args: JsonObject) => void): void => {
    try {
      use(isJson ? parseArgumentsJson(typed) : parseArgumentTexts(fields, typed));
      setFault(undefined);
    } catch (error) {
      setFault(getErrorMessage(error));
    }
  };
  const switchView = (args: JsonObject): void => {
    const next = isJson ? findArgumentTexts(fields, args) : JSON.stringify(args, null, 2);
    if (!next) throw new InputError('The form cannot show these arguments, so they stay as JSON.');
    setTyped(next);
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (!isBusy) withArguments(onCall);
  };
  const optional = fields.filter(({ isRequired }) => !isRequired);
  const folded = optional.length > MAX_OPEN_OPTIONAL_FIELDS ? optional : [];
  const renderField = (field: ToolArgumentField): ReactNode =>
    !isJson && (
      <ArgumentInput
        key={field.name}
        field={field}
        text={typed.get(field.name) ?? ''}
        onText={(text) => setTyped(new Map(typed).set(field.name, text))}
      />
    );
  return (
    <form
      aria-label="Arguments"
      onSubmit={submit}
      onKeyDown={(event) => event.key === 'Enter' && (event.metaKey || event.ctrlKey) && submit(event)}
      className="flex flex-col gap-3"
    >
      {description && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
        <p tabIndex={0} className="wrap-anywhere max-h-32 overflow-y-auto whitespace-pre-line text-muted">
          {description}
        </p>
      )}
      {isJson && (
        <TextArea
          label="Arguments as JSON"
          value={typed}
          spellCheck={false}
          onChange={({ target }) => setTyped(target.value)}
          className="field-sizing-content max-h-80 min-h-24 rounded-md border bg-panel px-2 py-1.5 font-mono text-xs"
        />
      )}
      {fields.filter((field) => !folded.includes(field)).map(renderField)}
      {!isJson && folded.length > 0 && (
        <details open={folded.length === fields.length || undefined}>
          <summary className="cursor-pointer text-muted">{folded.length} optional arguments</summary>
          <div className="mt-3 flex flex-col gap-3">{folded.map(renderField)}</div>
        </details>
      )}
      <ErrorAlert text={fault} />
      <div className="flex gap-2">
        <SingleClickButton type="submit" tone="primary" disabled={isBusy}>
          <Play /> Call
        </SingleClickButton>
        <Button onClick={() => withArguments(switchView)}>
          <Braces /> {isJson ? 'Use the form' : 'Write JSON'}
        </Button>
      </div>
    </form>
  );
}
