import { Plus, X } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import type { JsonPath } from '@/lib/catalog/lines';
import type { VocabularyField } from '@/lib/rules/completion/suggestion';
import { setAtPath, toMap } from '@/lib/scenario/edits/paths';
import { formatTypedValue, parseTypedValue } from '@/lib/scenario/edits/values';
import { Button, IconButton } from '../../ui/button';
import { FORM_CONTROL_CLASSES } from '../../ui/form';
import { useDraftForm, useDraftPart } from '../context';
import { FieldAnchor } from './anchor';
import { BrokenJsonNote, GROWING_TEXT_CLASSES, useTypedPart } from './inputs';

type KnownField = Pick<VocabularyField, 'name'> & Partial<VocabularyField>;

const ROW_CLASSES = 'grid grid-cols-[minmax(0,9rem)_minmax(0,1fr)_auto] items-start gap-2';

function FieldRow({ path, field }: { path: JsonPath; field: KnownField }): ReactNode {
  const id = useId();
  const { change } = useDraftForm();
  const [part] = useDraftPart(path);
  // An id such as 4417 stays a text if it was one, or if the tool says so.
  const [wasText] = useState(typeof part === 'string' && part !== '');
  const isDeclared = field.type !== undefined && field.type !== 'any';
  const isText = (isDeclared ? field.type === 'string' : wasText) && (part === undefined || typeof part === 'string');
  const control = useTypedPart(
    path,
    (value) => (isText ? String(value ?? '') : formatTypedValue(value)),
    (text) => (isText ? text : field.type === 'number' && Number(text) ? Number(text) : parseTypedValue(text)),
  );
  return (
    <div className={ROW_CLASSES}>
      <label htmlFor={id} title={field.description} className="wrap-anywhere pt-1.5 font-mono text-xs leading-5">
        {field.name}
      </label>
      <FieldAnchor path={path}>
        <textarea
          id={id}
          rows={1}
          spellCheck={false}
          placeholder={field.options?.join(', ') ?? (isDeclared && !isText ? field.type : undefined)}
          className={`${GROWING_TEXT_CLASSES} ${typeof part === 'object' ? 'font-mono text-xs leading-5' : ''}`}
          {...control}
        />
        {!isText && <BrokenJsonNote text={control.value} />}
      </FieldAnchor>
      <IconButton
        label={`Remove ${field.name}`}
        disabled={part === undefined}
        onClick={() => change((root) => setAtPath(root, path, undefined))}
      >
        <X />
      </IconButton>
    </div>
  );
}

interface AddProps {
  noun: string;
  placeholder?: string;
  suggestions?: readonly string[];
  onAdd(name: string): void;
}

/** Asks for the name of a new entry of a map. */
export function AddNamedEntryForm({ noun, placeholder, suggestions = [], onAdd }: AddProps): ReactNode {
  const id = useId();
  const [name, setName] = useState('');
  return (
    <form
      className="flex gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        onAdd(name.trim());
        setName('');
      }}
    >
      <input
        aria-label={`New ${noun}`}
        placeholder={placeholder ?? `New ${noun}`}
        required
        pattern=".*\S.*"
        list={id}
        autoComplete="off"
        spellCheck={false}
        value={name}
        onChange={({ target }) => setName(target.value)}
        className={`${FORM_CONTROL_CLASSES} w-64`}
      />
      <datalist id={id}>
        {suggestions.map((each) => (
          <option key={each} value={each} />
        ))}
      </datalist>
      <Button type="submit">
        <Plus /> Add {noun}
      </Button>
    </form>
  );
}

interface Props extends Pick<AddProps, 'noun' | 'placeholder'> {
  path: JsonPath;
  /** The required ones always have a row, and the others are suggested. */
  known?: readonly KnownField[];
  /** The type of a field that is not known. */
  type?: string;
  isHidden?(name: string): boolean;
}

/** A map from names to values: a record's fields, a call's arguments, or what a user knows. */
export function DraftFieldMap({ path, known = [], type, isHidden, ...adding }: Props): ReactNode {
  const { change, reveal } = useDraftForm();
  const given = Object.keys(toMap(useDraftPart(path)[0])).filter((name) => !isHidden?.(name));
  const names = [...new Set([...known.flatMap(({ name, required }) => (required ? name : [])), ...given])];
  function add(name: string): void {
    if (!names.includes(name)) change((root) => setAtPath(root, [...path, name], ''));
    reveal([...path, name]);
  }
  return (
    <div className="flex flex-col gap-1.5">
      {names.map((name) => (
        <FieldRow
          key={name}
          path={[...path, name]}
          field={known.find((each) => each.name === name) ?? { name, type }}
        />
      ))}
      <AddNamedEntryForm
        {...adding}
        suggestions={known.map(({ name }) => name).filter((name) => !names.includes(name))}
        onAdd={add}
      />
    </div>
  );
}
