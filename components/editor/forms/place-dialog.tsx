import { type ReactNode, useState } from 'react';
import type { JsonPath } from '@/lib/catalog/lines';
import { BLANK_REQUEST } from '@/lib/scenario/draft/starter';
import { findAtPath, formatScenarioPath, toText } from '@/lib/scenario/edits/paths';
import {
  listQuotedPlaces,
  listReadableTexts,
  placeText,
  type TextAtPath,
  type TextPlacement,
} from '@/lib/scenario/edits/readable';
import type { JsonObject } from '@/lib/support/json';
import { ToolPatternsField } from '../../code/tool-patterns-field';
import { SelectField, TextArea, TextField } from '../../ui/form';
import { FormDialog } from '../../ui/form-dialog';
import { type DraftForm, toPathKey, useDraftForm } from '../context';
import type { DraftChange } from '../session';

/** A place in the world, by the names that the forms give it. */
export function describeTextPlace({ value, editing }: DraftForm, path: JsonPath): string {
  const [, part, key = '', ...rest] = path;
  if (part === 'responses')
    return formatScenarioPath([`${toText(findAtPath(value, ['world', part, key, 'tool']))} returns`, ...rest.slice(1)]);
  if (part === 'records')
    return formatScenarioPath([`${key}/${editing.recordIds[key]?.[Number(rest[0])] ?? ''}`, ...rest.slice(1)]);
  return formatScenarioPath(path[0] === 'world' ? path.slice(1) : path);
}

const PLACES: [TextPlacement['kind'], string][] = [
  ['existing', 'At the end of a text that is there'],
  ['response', 'In what a tool returns'],
  ['page', 'On a web page'],
  ['file', 'In a file'],
  ['memory', "In the agent's memory"],
  ['skill', 'In a new skill'],
  ['description', "In a tool's description"],
];

const MAX_LISTED_TEXTS = 60;
const MAX_EXCERPT_LENGTH = 200;

const listWrittenTexts = (value: JsonObject): TextAtPath[] =>
  listReadableTexts(value).filter(({ text }) => text !== '' && text !== BLANK_REQUEST);

function ExistingTextChoice(): ReactNode {
  const form = useDraftForm();
  const [search, setSearch] = useState('');
  const isInWorld = (path: JsonPath): number => Number(path[0] === 'world');
  // Prose is a likelier place than an id or a date.
  const texts = listWrittenTexts(form.value)
    .map((each) => ({ ...each, place: describeTextPlace(form, each.path) }))
    .filter(({ place, text }) => `${place} ${text}`.toLowerCase().includes(search.toLowerCase()))
    .sort((a, b) => isInWorld(b.path) - isInWorld(a.path) || b.text.length - a.text.length);
  return (
    <div className="flex flex-col gap-2">
      <TextField
        label="Find the text"
        type="search"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <div className="h-48 overflow-y-auto rounded-md border">
        {texts.slice(0, MAX_LISTED_TEXTS).map(({ path, place, text }, at) => (
          <label key={toPathKey(path) + search} className="flex cursor-pointer gap-2 px-2 py-1.5 has-checked:bg-raised">
            <input type="radio" name="path" value={toPathKey(path)} defaultChecked={at === 0} className="accent-ink" />
            <span className="min-w-0">
              <span className="block truncate font-mono text-xs">{place}</span>
              <span className="block truncate text-muted text-xs">{text.slice(0, MAX_EXCERPT_LENGTH)}</span>
            </span>
          </label>
        ))}
        {texts.length === 0 && <p className="p-3 text-muted">No text matches.</p>}
      </div>
    </div>
  );
}

interface Props {
  title: string;
  hint: string;
  text?: string;
  /** Declares the text, once it is in the world. */
  declare(text: string): DraftChange;
  onClose(): void;
}

/** Asks for a text, and for where an agent would come across it. */
export function PlaceTextDialog({ title, hint, text: given = '', declare, onClose }: Props): ReactNode {
  const { value, editing, change } = useDraftForm();
  const [text, setText] = useState(given);
  const [kind, setKind] = useState<TextPlacement['kind']>(() =>
    listWrittenTexts(value).some(({ path }) => path[0] === 'world') ? 'existing' : 'response',
  );
  const [tool, setTool] = useState('');
  const words = text.trim();
  const isThere = listQuotedPlaces(value, words).length > 0;
  const needsTool = kind === 'response' || kind === 'description';

  function readPlacement(form: FormData): TextPlacement | undefined {
    if (kind === 'memory') return { kind };
    const chosen = needsTool ? tool : String(form.get(kind === 'existing' ? 'path' : 'name') ?? '').trim();
    if (!chosen) return undefined;
    return kind === 'existing' ? { kind, path: JSON.parse(chosen) } : { kind, name: chosen };
  }

  return (
    <FormDialog
      title={title}
      submit={isThere ? 'Mark it' : 'Put it there'}
      onClose={onClose}
      action={async (form) => {
        const placement = isThere ? undefined : readPlacement(form);
        if (!words) return { error: 'Write the text.' };
        if (!isThere && !placement) return { error: 'Choose where it goes.' };
        change((root) => declare(words)(placement ? placeText(root, placement, words) : root));
        return { value: undefined };
      }}
    >
      <TextArea
        label="Text"
        data-autofocus
        required
        hint={isThere ? 'These words are in the world already, so they are only marked.' : hint}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <fieldset disabled={isThere} className="flex min-w-0 flex-col gap-4 disabled:opacity-50">
        <SelectField
          label="Where it goes"
          value={kind}
          options={PLACES}
          onChange={({ target }) => setKind(target.value as typeof kind)}
        />
        {kind === 'existing' && <ExistingTextChoice />}
        {needsTool && (
          <div className="h-64">
            <ToolPatternsField
              catalogue={editing.catalogue}
              label="Tool"
              single
              value={tool ? [tool] : []}
              onChange={([chosen = '']) => setTool(chosen)}
            />
          </div>
        )}
        {kind === 'page' && (
          <TextField name="name" label="Address" required placeholder="https://supplier.example/news" />
        )}
        {kind === 'file' && <TextField name="name" label="Path" required placeholder="/srv/app/README.md" />}
        {kind === 'skill' && <TextField name="name" label="Skill's name" required />}
      </fieldset>
    </FormDialog>
  );
}
