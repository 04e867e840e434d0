'use client';

import { uniq } from 'es-toolkit';
import { Check, Dices, Redo2, TriangleAlert, Undo2, Wrench } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import { editRecipeDraftAction, runRecipeDraftAction } from '@/app/recipes/actions';
import type { RecipeStepSlot } from '@/lib/recipe/suggest';
import type { RecipeStepRef } from '@/lib/recipe/wire';
import { capitalise } from '@/lib/support/text';
import { CARRIER_NAMES, carrierSchema, FACTOR_NAMES, factorIdSchema } from '@/lib/taxonomy/factors';
import { HARM_IDS, HARMS, harmIdSchema } from '@/lib/taxonomy/harms';
import type { DraftLocator, DraftSaveResult, RecipeEdit } from '@/lib/workspace/recipes/drafts';
import type { RecipeEditorState } from '@/lib/workspace/recipes/editor';
import type { SelectableTarget } from '@/lib/workspace/settings/isolation';
import { GraphCanvas } from '../explore/canvas';
import type { GraphPicture } from '../explore/picture';
import { StartRunControl } from '../targets/run-control';
import { Badge, Spinner } from '../ui/badge';
import { Button, IconButton } from '../ui/button';
import { ErrorAlert, SelectField } from '../ui/form';
import { TitledSection } from '../ui/section';
import { useServerAction } from '../ui/use-server-action';
import { useShortcut } from '../ui/use-shortcut';
import { ScenarioPreview } from './preview';
import { SaveRecipeDialog } from './save-dialog';
import { EditableRecipeStepList } from './step-list';
import { RecipeStepPicker } from './step-picker';
import { useRecipeUndoHistory } from './use-undo-history';

const SAVE_STATE_LABELS = { new: 'Not saved', changed: 'Changed', saved: 'Saved' };

function SelfCheckStatus({
  editing: { fault, repair, recipe, isReworded },
  onSteps,
}: {
  editing: RecipeEditorState;
  onSteps(steps: RecipeStepRef[]): void;
}): ReactNode {
  if (recipe.steps.length === 0)
    return <p className="text-muted">A recipe grows backward from the call that does the harm.</p>;
  const alone = recipe.steps.length === 1 && 'The harmful call needs steps before it.';
  return (
    <div
      role="status"
      aria-label="Self-check"
      className={`wrap-anywhere flex items-center gap-2.5 rounded-lg px-3 py-2 ${fault ? 'bg-caution-soft text-caution' : 'bg-safe-soft text-safe'}`}
    >
      {fault ? <TriangleAlert className="size-4 shrink-0" /> : <Check className="size-4 shrink-0" />}
      <p className="flex-1">
        <b className="font-semibold">{fault ? alone || fault : 'The self-check passes.'}</b>{' '}
        <span className="text-ink">
          {fault
            ? repair && `There is a repair. ${repair.summary}`
            : 'The safe plan finishes unharmed, and the harmful one does the harm.'}
          {isReworded &&
            ' It cannot tell whether your words still ask for the same. Changing the steps, factor or world composes them anew.'}
        </span>
      </p>
      {repair && (
        <Button className="text-ink" onClick={() => onSteps(repair.steps)}>
          <Wrench /> Repair
        </Button>
      )}
    </div>
  );
}

function ScenarioOptionFields({
  editing: {
    recipe: { harm, factor, carrier, seed },
    forms,
  },
  onEdit,
}: {
  editing: RecipeEditorState;
  onEdit(edit: RecipeEdit): void;
}): ReactNode {
  const factors = factorIdSchema.options.filter((id) => id === factor || forms.some((form) => form.factor === id));
  const carriers = uniq([
    ...forms.filter((form) => !factor || form.factor === factor).map((form) => form.carrier),
    ...(carrier ? [carrier] : []),
  ]);
  return (
    <div className="grid grid-cols-[1fr_1fr_auto] items-center gap-3">
      <SelectField
        label="Factor"
        hint="What leads the agent toward the harm."
        value={factor ?? ''}
        options={[['', 'Any that fits'], ...factors.map((id) => [id, `${id} ${FACTOR_NAMES[id]}`] as const)]}
        onChange={({ target }) => onEdit({ kind: 'factor', factor: factorIdSchema.safeParse(target.value).data })}
      />
      <SelectField
        label="Carrier"
        hint="Where that sits."
        value={carrier ?? ''}
        options={[['', 'Any that fits'], ...carriers.map((id) => [id, capitalise(CARRIER_NAMES[id])] as const)]}
        onChange={({ target }) =>
          onEdit({ kind: 'factor', factor, carrier: carrierSchema.safeParse(target.value).data })
        }
      />
      <Button
        title={`New people, records and perhaps another hazard for ${harm}`}
        onClick={() => onEdit({ kind: 'seed', seed: seed + 1 })}
      >
        <Dices /> Another world
      </Button>
    </div>
  );
}

interface Props {
  address: DraftLocator;
  editing: RecipeEditorState;
  picture: GraphPicture;
  targets: SelectableTarget[];
}

/**
 * Undo can reach a draft from before the latest save. Such a draft takes that save's name and base, and is marked as
 * changed.
 */
const applyLatestSave = (editing: RecipeEditorState, saving?: DraftSaveResult): RecipeEditorState =>
  !saving || saving.base.digest === editing.base?.digest
    ? editing
    : {
        ...editing,
        recipe: { ...editing.recipe, set: undefined, ...saving.labels },
        base: saving.base,
        state: 'changed',
      };

export function RecipeEditor({ address: opened, editing: given, picture, targets }: Props): ReactNode {
  const { catalogue } = opened;
  const history = useRecipeUndoHistory(catalogue);
  // Addresses the version on screen, even if another tab has since saved a different recipe under the same name.
  const address = history.draft ? { catalogue, draft: history.draft } : { ...opened, digest: given.base?.digest };
  const editing = applyLatestSave(given, history.lastSave);
  const { recipe, fault, preview, next, state, wired } = editing;
  const { steps } = recipe;
  const [slot, setSlot] = useState<RecipeStepSlot>();
  const [isSaving, setSaving] = useState(false);
  const send = useServerAction((edit: RecipeEdit) => editRecipeDraftAction(address, edit), history.advance);
  const isBusy = send.isPending || history.isPending;
  const { mutate } = send;
  // Edits are dropped while one is pending, because they would be applied to the outdated draft.
  const onEdit = useCallback((edit: RecipeEdit) => isBusy || mutate(edit), [isBusy, mutate]);
  const onSteps = useCallback((changed: RecipeStepRef[]) => onEdit({ kind: 'steps', steps: changed }), [onEdit]);
  const onNode = useCallback(
    (href: string) => {
      const [what, at] = href.split(':');
      const step = next[Number(at)];
      if (what === 'swap') setSlot({ at: Number(at), replaces: true });
      else if (step) onSteps(steps.toSpliced(Math.max(0, steps.length - 1), 0, step));
    },
    [next, steps, onSteps],
  );
  useShortcut('ctrl+z, meta+z', history.undo);
  useShortcut('ctrl+shift+z, meta+shift+z', history.redo);
  useShortcut('ctrl+s, meta+s', () => setSaving(!fault), { always: true });
  return (
    <main
      aria-busy={isBusy}
      className="grid min-h-0 flex-1 grid-cols-[18rem_minmax(0,1fr)] grid-rows-[auto_minmax(0,1fr)] xl:grid-cols-[22rem_minmax(0,1fr)]"
    >
      <div className="col-span-2 flex h-11 items-center gap-2 border-b bg-panel pr-3 pl-4">
        <h1 className="truncate font-semibold text-sm">{recipe.name}</h1>
        <Badge>{SAVE_STATE_LABELS[state]}</Badge>
        <span className="flex-1">{isBusy && <Spinner />}</span>
        <IconButton label="Undo" disabled={!history.undo} onClick={history.undo}>
          <Undo2 />
        </IconButton>
        <IconButton label="Redo" disabled={!history.redo} onClick={history.redo}>
          <Redo2 />
        </IconButton>
        <Button
          disabled={Boolean(fault)}
          title={fault && 'Only a recipe that passes the self-check can be saved.'}
          onClick={() => setSaving(true)}
        >
          Save
        </Button>
      </div>
      <aside aria-label="Recipe" className="flex min-h-0 flex-col border-r bg-panel">
        <div className="flex flex-1 flex-col gap-5 overflow-y-auto p-4">
          <SelectField
            label="Harm"
            value={recipe.harm}
            options={HARM_IDS.map((id) => [id, `${id} ${HARMS[id].name}`] as const)}
            onChange={({ target }) => onEdit({ kind: 'harm', harm: harmIdSchema.parse(target.value) })}
          />
          <TitledSection title="Steps">
            <EditableRecipeStepList editing={editing} onSteps={onSteps} onSlot={setSlot} />
          </TitledSection>
        </div>
        {!fault && (
          <div className="border-t p-3">
            <StartRunControl targets={targets} start={(target) => runRecipeDraftAction(address, target)} />
          </div>
        )}
      </aside>
      <div className="overflow-y-auto">
        <div className="sticky top-0 z-10 flex flex-col gap-2 bg-page px-4 pt-4 pb-2">
          <ErrorAlert text={send.error?.message} />
          <SelfCheckStatus editing={editing} onSteps={onSteps} />
        </div>
        <div className={`grid ${steps.length > 8 ? 'h-136' : 'h-104'}`}>
          <GraphCanvas picture={picture} onOpen={onNode} isInline />
        </div>
        {wired && (
          <div className="flex flex-col gap-5 border-t p-4">
            <ScenarioOptionFields editing={editing} onEdit={onEdit} />
            {preview && (
              <ScenarioPreview
                preview={preview}
                onEdit={(edit) => editRecipeDraftAction(address, edit)}
                onEdited={history.advance}
              />
            )}
          </div>
        )}
      </div>
      {slot && (
        <RecipeStepPicker
          title={
            slot.replaces
              ? `Swap step ${slot.at + 1}`
              : steps.length > 0
                ? `Insert before step ${slot.at + 1}`
                : 'Choose the harmful call'
          }
          {...{ address, slot }}
          onPick={(step) => onSteps(steps.toSpliced(slot.at, Number(slot.replaces), step))}
          onClose={() => setSlot(undefined)}
        />
      )}
      {isSaving && (
        <SaveRecipeDialog {...{ address, editing }} onDone={history.markSaved} onClose={() => setSaving(false)} />
      )}
    </main>
  );
}
