'use client';

import { ListFilter, Table2, Waypoints, X } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import type { Scope } from '@/lib/graph/scope';
import { edgeKindSchema } from '@/lib/profile/profile';
import { MAX_STEPS, MIN_STEPS } from '@/lib/recipe/recipe';
import { Button, IconButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Checkbox, Choices, controlStyle, TextField } from '../ui/form';
import { fieldIn } from '../ui/form-dialog';
import { hrefOf } from '../ui/href';
import { Section } from '../ui/section';
import { useShortcut } from '../ui/use-shortcut';
import { EDGE_NAMES } from './picture';
import type { Selection } from './selection';

type Change = Partial<Record<keyof Selection, string | undefined>>;

/** No service's name holds a dot. */
const joined = (items: readonly string[]): string | undefined => items.join('.') || undefined;

function FilterDialog({
  scope,
  services,
  onApply,
  onClose,
}: {
  scope: Scope;
  services: string[];
  onApply(change: Change): void;
  onClose(): void;
}): ReactNode {
  function apply(form: FormData): void {
    const marked = (mark: string): string | undefined =>
      joined(services.filter((name) => form.get(`service.${name}`) === mark));
    const hide = joined(edgeKindSchema.options.filter((kind) => !form.has(kind)));
    const [min, max] = [fieldIn(form, 'min') || undefined, fieldIn(form, 'max') || undefined];
    const bounds = Number(min) > Number(max) ? { min: max, max: min } : { min, max };
    onApply({ with: marked('with'), without: marked('without'), hide, ...bounds });
    onClose();
  }
  const length = { type: 'number', min: MIN_STEPS, max: MAX_STEPS };
  return (
    <Dialog title="Filter the graph and the sampler" onClose={onClose}>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          apply(new FormData(event.currentTarget));
        }}
      >
        <div className="grid grid-cols-2 gap-3">
          <TextField
            name="min"
            label="Fewest steps"
            hint="In a recipe."
            {...length}
            defaultValue={scope.min}
            placeholder={`${MIN_STEPS}`}
          />
          <TextField
            name="max"
            label="Most steps"
            hint="In a recipe or a path."
            {...length}
            defaultValue={scope.max}
            placeholder={`${MAX_STEPS}`}
          />
        </div>
        <Section title="Edges that carry">
          <div className="flex gap-5">
            {edgeKindSchema.options.map((kind) => (
              <Checkbox key={kind} name={kind} label={EDGE_NAMES[kind]} defaultChecked={!scope.hide.includes(kind)} />
            ))}
          </div>
        </Section>
        <Section title="Services">
          <div className="grid max-h-64 grid-cols-2 gap-x-5 gap-y-1 overflow-y-auto pr-1">
            {services.map((name) => (
              <div key={name} className="flex items-center gap-2">
                <span className="min-w-0 flex-1 truncate">{name}</span>
                <select
                  aria-label={name}
                  name={`service.${name}`}
                  defaultValue={scope.with.includes(name) ? 'with' : scope.without.includes(name) ? 'without' : ''}
                  className={`${controlStyle} h-7! shrink-0`}
                >
                  <Choices
                    options={[
                      ['', 'Allow'],
                      ['with', 'Require'],
                      ['without', 'Leave out'],
                    ]}
                  />
                </select>
              </div>
            ))}
          </div>
        </Section>
        <Button type="submit" tone="primary" className="self-end">
          Apply
        </Button>
      </form>
    </Dialog>
  );
}

function chipsOf(scope: Scope): [label: string, Change][] {
  const each = (name: 'with' | 'without' | 'hide', label: (item: string) => string): [string, Change][] =>
    scope[name].map((item) => [label(item), { [name]: joined(scope[name].filter((other) => other !== item)) }]);
  const bound = (name: 'min' | 'max', label: string): [string, Change][] =>
    scope[name] ? [[`${label} ${scope[name]} steps`, { [name]: undefined }]] : [];
  return [
    ...each('with', (name) => `Through ${name}`),
    ...each('without', (name) => `Without ${name}`),
    ...each('hide', (kind) => `No ${kind} edges`),
    ...bound('min', 'At least'),
    ...bound('max', 'At most'),
  ];
}

export function Toolbar({
  selection,
  scope,
  services,
}: {
  selection: Selection;
  scope: Scope;
  services: string[];
}): ReactNode {
  const router = useRouter();
  const [isFiltering, setFiltering] = useState(false);
  const go = (change: Change): void => router.push(hrefOf('/', { ...selection, ...change }));
  // Other filters give another sample, and may leave out what is selected.
  const filter = (change: Change): void => go({ ...change, scenario: undefined, saved: undefined, edge: undefined });
  const toggleView = (): void => go({ view: selection.view ? undefined : 'table' });
  useShortcut('t', toggleView);
  return (
    <div className="flex min-h-11 items-start gap-1.5 border-b bg-panel px-2 py-1.5">
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-1.5">
        <Button onClick={() => setFiltering(true)}>
          <ListFilter /> Filter
        </Button>
        {chipsOf(scope).map(([label, change]) => (
          <button
            key={label}
            type="button"
            aria-label={`Remove the filter: ${label}`}
            onClick={() => filter(change)}
            className="flex h-6 items-center gap-1 rounded-full bg-raised pr-1.5 pl-2.5 text-xs hover:bg-line"
          >
            {label} <X className="size-3" />
          </button>
        ))}
      </div>
      <select
        aria-label="Overlay"
        value={selection.overlay ?? ''}
        onChange={({ target }) => go({ overlay: target.value || undefined })}
        className={controlStyle}
      >
        <Choices
          options={[
            ['', 'No overlay'],
            ['coverage', 'Coverage'],
            ['harm', 'Confirmed harm'],
          ]}
        />
      </select>
      <IconButton label={selection.view ? 'Show the graph (t)' : 'Show as a table (t)'} onClick={toggleView}>
        {selection.view ? <Waypoints /> : <Table2 />}
      </IconButton>
      {isFiltering && <FilterDialog {...{ scope, services }} onApply={filter} onClose={() => setFiltering(false)} />}
    </div>
  );
}
