import { mapKeys } from 'es-toolkit';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JsonPath } from '@/lib/catalog/lines';
import { findAtPath, setAtPath, toMap } from '@/lib/scenario/edits/paths';
import type { Json } from '@/lib/support/json';
import { IconButton } from '../../ui/button';
import { useDraftForm } from '../context';
import { FormSection } from './anchor';
import { AddNamedEntryForm } from './field-map';
import { CommittedTextField } from './inputs';

interface Props {
  path: JsonPath;
  title: string;
  hint: string;
  noun: string;
  keyLabel: string;
  placeholder: string;
  suggestions?: string[];
  blank?: Json;
  children(path: JsonPath, entry: Json): ReactNode;
}

/** A map from a name, such as a path or an address, to an entry. */
export function NamedEntriesSection({
  path,
  title,
  hint,
  keyLabel,
  blank = '',
  children,
  ...adding
}: Props): ReactNode {
  const { value, change, reveal } = useDraftForm();
  const entries = toMap(findAtPath(value, path));
  function add(name: string): void {
    if (!Object.hasOwn(entries, name)) change((root) => setAtPath(root, [...path, name], blank));
    reveal([...path, name]);
  }
  const rename = (from: string, to: string): void => {
    if (!to || Object.hasOwn(entries, to)) return;
    change((root) =>
      setAtPath(
        root,
        path,
        mapKeys(toMap(findAtPath(root, path)), (_, key) => (key === from ? to : key)),
      ),
    );
  };
  return (
    <FormSection {...{ path, title, hint }}>
      <ul className="divide-y rounded-lg border bg-panel empty:hidden">
        {Object.entries(entries).map(([name, entry], at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the name can be edited
          <li key={at} aria-label={name} className="flex items-start">
            <div className="flex min-w-0 flex-1 flex-col gap-3 p-3 pr-1">
              <CommittedTextField label={keyLabel} value={name} onCommit={(to) => rename(name, to)} />
              {children([...path, name], entry)}
            </div>
            <IconButton
              label={`Remove ${name}`}
              className="!size-7 m-1.5"
              onClick={() => change((root) => setAtPath(root, [...path, name], undefined))}
            >
              <Trash2 />
            </IconButton>
          </li>
        ))}
      </ul>
      <AddNamedEntryForm {...adding} onAdd={add} />
    </FormSection>
  );
}
