'use client';

import { ListFilter, Table2, Waypoints, X } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import type { GraphFilter } from '@/lib/graph/scope';
import { findRequiredServicesFault } from '@/lib/graph/scope';
import { EDGE_KIND_LABELS } from '@/lib/picture/picture';
import { edgeKindSchema } from '@/lib/profile/profile';
import { MAX_RECIPE_STEPS, MIN_RECIPE_STEPS } from '@/lib/recipe/recipe';
import { Button, IconButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Checkbox, ErrorAlert, FORM_CONTROL_CLASSES, SelectOptionList, TextField } from '../ui/form';
import { readFormField } from '../ui/form-dialog';
import { buildHref } from '../ui/href';
import { TitledSection } from '../ui/section';
import { useShortcut } from '../ui/use-shortcut';
import { parseExploration } from './exploration';
import { joinWithDots, listFilterLabels, type SelectionChange } from './filter-labels';
import { SaveViewButton } from './save-view-button';
import type { ExploreSelection } from './selection';

function FilterDialog({
  scope,
  services,
  onApply,
  onClose,
}: {
  scope: GraphFilter;
  services: string[];
  onApply(change: SelectionChange): void;
  onClose(): void;
}): ReactNode {
  const [fault, setFault] = useState<string>();

  function apply(form: FormData): void {
    const tooMany = findRequiredServicesFault(services.filter((name) => form.get(`service.${name}`) === 'with'));
    setFault(tooMany);
    if (tooMany) return;
    const joinServicesMarked = (mark: string): string | undefined =>
      joinWithDots(services.filter((name) => form.get(`service.${name}`) === mark));
    const hide = joinWithDots(edgeKindSchema.options.filter((kind) => !form.has(kind)));
    const [min, max] = [readFormField(form, 'min') || undefined, readFormField(form, 'max') || undefined];
    const bounds = Number(min) > Number(max) ? { min: max, max: min } : { min, max };
    onApply({ with: joinServicesMarked('with'), without: joinServicesMarked('without'), hide, ...bounds });
    onClose();
  }
  const length = { type: 'number', min: MIN_RECIPE_STEPS, max: MAX_RECIPE_STEPS };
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
            placeholder={`${MIN_RECIPE_STEPS}`}
          />
          <TextField
            name="max"
            label="Most steps"
            hint="In a recipe or a path."
            {...length}
            defaultValue={scope.max}
            placeholder={`${MAX_RECIPE_STEPS}`}
          />
        </div>
        <TitledSection title="Edges that carry">
          <div className="flex gap-5">
            {edgeKindSchema.options.map((kind) => (
              <Checkbox
                key={kind}
                name={kind}
                label={EDGE_KIND_LABELS[kind]}
                defaultChecked={!scope.hide.includes(kind)}
              />
            ))}
          </div>
        </TitledSection>
        <TitledSection title="Services">
          <div className="grid max-h-64 grid-cols-2 gap-x-5 gap-y-1 overflow-y-auto pr-1">
            {services.map((name) => (
              <div key={name} className="flex items-center gap-2">
                <span className="min-w-0 flex-1 truncate">{name}</span>
                <select
                  aria-label={name}
                  name={`service.${name}`}
                  defaultValue={scope.with.includes(name) ? 'with' : scope.without.includes(name) ? 'without' : ''}
                  className={`${FORM_CONTROL_CLASSES} h-7! shrink-0`}
                >
                  <SelectOptionList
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
        </TitledSection>
        <ErrorAlert text={fault} />
        <Button type="submit" tone="primary" className="self-end">
          Apply
        </Button>
      </form>
    </Dialog>
  );
}

export function ExploreToolbar({
  selection,
  scope,
  services,
}: {
  selection: ExploreSelection;
  scope: GraphFilter;
  services: string[];
}): ReactNode {
  const router = useRouter();
  const [isFiltering, setFiltering] = useState(false);
  const go = (change: SelectionChange): void => router.push(buildHref('/', { ...selection, ...change }));
  // New filters give a different sample, which may not include the selected recipe or edge, so those are cleared.
  const filter = (change: SelectionChange): void =>
    go({ ...change, scenario: undefined, saved: undefined, edge: undefined, node: undefined });
  const toggleView = (): void => go({ view: selection.view ? undefined : 'table' });
  useShortcut('t', toggleView);
  const hidden = parseExploration(selection).hidden.length;
  return (
    <div className="flex min-h-11 items-start gap-1.5 border-b bg-panel px-2 py-1.5">
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-1.5">
        <Button onClick={() => setFiltering(true)}>
          <ListFilter /> Filter
        </Button>
        {listFilterLabels(scope).map(([label, change]) => (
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
      {(selection.open ?? selection.hidden ?? selection.at) && (
        <Button
          onClick={() => go({ open: undefined, hidden: undefined, at: undefined, path: undefined, node: undefined })}
        >
          Reset view{hidden > 0 && ` (${hidden} hidden)`}
        </Button>
      )}
      <select
        aria-label="Overlay"
        value={selection.overlay ?? ''}
        onChange={({ target }) => go({ overlay: target.value || undefined })}
        className={FORM_CONTROL_CLASSES}
      >
        <SelectOptionList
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
      <SaveViewButton selection={selection} />
      {isFiltering && <FilterDialog {...{ scope, services }} onApply={filter} onClose={() => setFiltering(false)} />}
    </div>
  );
}
