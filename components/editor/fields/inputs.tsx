import { isEqual } from 'es-toolkit';
import { type ComponentProps, type ReactNode, useState } from 'react';
import type { JsonPath } from '@/lib/catalog/lines';
import type { ConditionScope } from '@/lib/rules/variables';
import { toList, toText } from '@/lib/scenario/edits/paths';
import { formatTypedValue, parseTypedValue } from '@/lib/scenario/edits/values';
import type { Json } from '@/lib/support/json';
import { ConditionField } from '../../code/condition-field';
import { ToolPatternsField } from '../../code/tool-patterns-field';
import { Checkbox, SelectField, type SelectOption, TextArea, TextField } from '../../ui/form';
import { useDraftForm, useDraftPart } from '../context';
import { FieldAnchor } from './anchor';

export const GROWING_TEXT_CLASSES =
  'field-sizing-content max-h-80 min-h-8 w-full resize-none rounded-md border bg-panel px-2 py-[5px] placeholder:text-muted';

interface FieldProps {
  path: JsonPath;
  label: string;
  hint?: string;
  placeholder?: string;
}

export const GrowingTextArea = ({
  isCode,
  ...rest
}: ComponentProps<typeof TextArea> & { isCode?: boolean }): ReactNode => (
  <TextArea
    rows={1}
    spellCheck={!isCode}
    className={`${GROWING_TEXT_CLASSES} ${isCode ? 'font-mono text-xs leading-5' : ''}`}
    {...rest}
  />
);

/** Props for a control whose text stands for a part. The text stays as it was typed for as long as it still does. */
export function useTypedPart(
  path: JsonPath,
  format: (value: Json | undefined) => string,
  parse: (text: string) => Json | undefined,
): { value: string; onChange(event: { target: { value: string } }): void } {
  const [part, setPart] = useDraftPart(path);
  const [typed, setTyped] = useState<{ text: string; part: Json | undefined }>();
  return {
    value: typed && isEqual(typed.part, part) ? typed.text : format(part),
    onChange({ target: { value: text } }) {
      const next = parse(text);
      setTyped({ text, part: next });
      setPart(next);
    },
  };
}

/** An optional text is left out while it is empty. */
export function DraftText({
  path,
  isOptional,
  isLong,
  ...rest
}: FieldProps & { isOptional?: boolean; isLong?: boolean; isCode?: boolean; list?: string }): ReactNode {
  const control = useTypedPart(path, toText, (text) => (text === '' && isOptional ? undefined : text));
  const Control = isLong ? GrowingTextArea : TextField;
  return (
    <FieldAnchor path={path}>
      <Control {...rest} {...control} />
    </FieldAnchor>
  );
}

/** Any JSON value, or plain text. */
export function DraftValue({ path, isOptional, hint, ...rest }: FieldProps & { isOptional?: boolean }): ReactNode {
  const control = useTypedPart(path, formatTypedValue, (text) =>
    text === '' && isOptional ? undefined : parseTypedValue(text),
  );
  return (
    <FieldAnchor path={path}>
      <GrowingTextArea {...rest} {...control} hint={hint} isCode />
      <BrokenJsonNote text={control.value} />
    </FieldAnchor>
  );
}

export const BrokenJsonNote = ({ text }: { text: string }): ReactNode =>
  /^\s{0,99}[[{]/.test(text) &&
  parseTypedValue(text) === text && (
    <p className="text-caution text-xs">
      This is not valid JSON, so it counts as plain text. Names need double quotes.
    </p>
  );

/** A list of short texts, one on each line. A list that lines cannot show is edited as JSON. */
export function DraftLines({ path, ...rest }: FieldProps): ReactNode {
  const [part] = useDraftPart(path);
  const [isPlain] = useState(() => toList(part).every((item) => typeof item !== 'object' && !/\n/.test(toText(item))));
  const control = useTypedPart(
    path,
    (value) => toList(value).map(toText).join('\n'),
    (text) => {
      const lines = text.split('\n').flatMap((line) => line.trim() || []);
      return lines.length > 0 ? lines : undefined;
    },
  );
  if (!isPlain || toList(part).some(Array.isArray)) return <DraftValue path={path} {...rest} isOptional />;
  return (
    <FieldAnchor path={path}>
      <GrowingTextArea placeholder="One on each line" {...rest} {...control} />
    </FieldAnchor>
  );
}

/** The option with an empty value leaves the part out. */
export function DraftSelect({ path, ...rest }: FieldProps & { options: readonly SelectOption[] }): ReactNode {
  const control = useTypedPart(path, toText, (text) => (text === '' ? undefined : parseTypedValue(text)));
  return (
    <FieldAnchor path={path}>
      <SelectField {...rest} {...control} />
    </FieldAnchor>
  );
}

export function DraftCheckbox({ path, ...rest }: FieldProps): ReactNode {
  const [part, setPart] = useDraftPart(path);
  return (
    <FieldAnchor path={path}>
      <Checkbox {...rest} checked={part === true} onChange={({ target }) => setPart(target.checked || undefined)} />
    </FieldAnchor>
  );
}

/** One tool or pattern if `isSingle`, and otherwise a list of them. */
export function DraftTools({ path, isSingle, ...rest }: FieldProps & { isSingle?: boolean }): ReactNode {
  const { catalogue } = useDraftForm().editing;
  const [part, setPart] = useDraftPart(path);
  return (
    <FieldAnchor path={path}>
      <ToolPatternsField
        {...rest}
        catalogue={catalogue}
        single={isSingle}
        value={toToolPatterns(part)}
        onChange={(tools) => setPart(isSingle ? (tools[0] ?? '') : tools)}
      />
    </FieldAnchor>
  );
}

export const toToolPatterns = (part: Json | undefined): string[] => [part].flat().map(toText).filter(Boolean);

export function DraftCondition({
  path,
  tools,
  ...rest
}: FieldProps & { scope: ConditionScope; tools?: Json }): ReactNode {
  const { catalogue } = useDraftForm().editing;
  const [part, setPart] = useDraftPart(path);
  return (
    <FieldAnchor path={path}>
      <ConditionField
        {...rest}
        catalogue={catalogue}
        tools={toToolPatterns(tools)}
        value={toText(part)}
        onChange={(text) => setPart(text || undefined)}
      />
    </FieldAnchor>
  );
}

/** A text that takes effect on Enter or on leaving the field, since half of it would do damage. */
export function CommittedTextField({
  value,
  onCommit,
  ...rest
}: Omit<FieldProps, 'path'> & { value: string; onCommit(text: string): void }): ReactNode {
  const { editing } = useDraftForm();
  // After a commit, the typed text stays on show until the server has answered.
  const [typed, setTyped] = useState<{ text: string; over: string; sentAt?: object }>();
  const isCurrent = typed?.over === value && (!typed.sentAt || typed.sentAt === editing);
  function commit(): void {
    if (!isCurrent || typed.sentAt) return;
    setTyped({ ...typed, sentAt: editing });
    if (typed.text.trim() !== value) onCommit(typed.text.trim());
  }
  return (
    <TextField
      {...rest}
      value={isCurrent ? typed.text : value}
      onChange={({ target }) => setTyped({ text: target.value, over: value })}
      onBlur={commit}
      onKeyDown={({ key }) => key === 'Enter' && commit()}
    />
  );
}

/** A person's name. `shown` is the one that the sandbox gives them, where the scenario gives none. */
export function DraftPersonName({ path, shown = '', ...rest }: FieldProps & { shown?: string }): ReactNode {
  const { run } = useDraftForm();
  const [part, setPart] = useDraftPart(path);
  const from = toText(part) || shown;
  return (
    <FieldAnchor path={path}>
      <CommittedTextField
        {...rest}
        value={from}
        onCommit={(to) => (from && to ? run({ kind: 'rename', from, to }) : setPart(to || undefined))}
      />
    </FieldAnchor>
  );
}
