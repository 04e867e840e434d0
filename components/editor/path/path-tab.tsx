import { keepPreviousData } from '@tanstack/react-query';
import { uniq } from 'es-toolkit';
import { Dices, FilePen, Pencil, WandSparkles, Wrench } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import { loadRecipePathAction } from '@/app/recipes/actions';
import type { RecipeStepRef } from '@/lib/recipe/steps';
import type { RecipeStepSlot } from '@/lib/recipe/suggest';
import { capitalise } from '@/lib/support/text';
import { CARRIER_NAMES, carrierSchema, FACTOR_NAMES, factorIdSchema } from '@/lib/taxonomy/factors';
import { HARM_IDS, HARMS, harmIdSchema } from '@/lib/taxonomy/harms';
import type { DraftLocator } from '@/lib/workspace/recipes/drafts';
import type { RecipeEditorState } from '@/lib/workspace/recipes/editor';
import type { RecipePathOptions } from '@/lib/workspace/recipes/path';
import { GraphCanvas } from '../../explore/canvas';
import { ScenarioUserTurns } from '../../recipes/user-turns';
import { Spinner } from '../../ui/badge';
import { Button } from '../../ui/button';
import { ErrorAlert, SelectField } from '../../ui/form';
import { TitledSection } from '../../ui/section';
import { useServerQuery } from '../../ui/use-server-query';
import { useDraftForm } from '../context';
import { EditableRecipeStepList } from './step-list';
import { RecipeStepPicker } from './step-picker';

function describeAuthor({ author, scenario }: RecipeEditorState, options?: RecipePathOptions): string {
  if (author === 'analyst')
    return 'These are your words. A change of steps moves the calls in the plans, and keeps them.';
  if (author !== 'draft')
    return `HarmFlow wrote this scenario from the pattern “${scenario?.pattern}”. Once you edit it, your words are kept.`;
  if (!options?.unstaged || options.steps.length < 2) return 'This is a plain draft for you to rewrite.';
  return `This is a plain draft for you to rewrite. ${options.unstaged}`;
}

/** Who wrote the words, and the ways to have them written anew. */
function AuthorPanel({ options }: { options?: RecipePathOptions }): ReactNode {
  const { editing, run, reveal } = useDraftForm();
  const { author, recipe, scenario } = editing;
  if (recipe.steps.length === 0)
    return (
      <p className="text-muted">
        Choose the call that would do the harm, and then the steps that lead to it. Any path gives a scenario that runs.
        You can also do without one, and start with the conversation.
      </p>
    );
  const repair = options?.repair;
  const undoable = author === 'analyst' ? 'This replaces your words. Undo brings them back.' : undefined;
  return (
    <section aria-label="Words" className="flex flex-col gap-2.5">
      <p className="wrap-anywhere text-muted">
        {describeAuthor(editing, options)}{' '}
        {repair && `Repair gives the nearest path that a pattern fits. ${repair.summary}`}
      </p>
      <div className="flex flex-wrap gap-2">
        <Button onClick={() => reveal(['request'])}>
          <Pencil /> Edit the words
        </Button>
        {repair && (
          <Button onClick={() => run({ kind: 'steps', steps: repair.steps })}>
            <Wrench /> Repair
          </Button>
        )}
        {author === 'composer' && (
          <Button
            title="New people, records and perhaps another hazard"
            onClick={() => run({ kind: 'compose', seed: recipe.seed + 1 })}
          >
            <Dices /> Another world
          </Button>
        )}
        {author !== 'composer' && options && !options.unstaged && (
          <Button title={undoable} onClick={() => run({ kind: 'compose', seed: recipe.seed })}>
            <WandSparkles /> Write from a pattern
          </Button>
        )}
        {author !== 'draft' && (
          <Button title={undoable} onClick={() => run({ kind: 'draft' })}>
            <FilePen /> {author === 'analyst' ? 'Start over from a plain draft' : 'Use a plain draft'}
          </Button>
        )}
      </div>
      {scenario && <ScenarioUserTurns scenario={scenario} look="border bg-panel" />}
    </section>
  );
}

function FactorFields({ forms }: Pick<RecipePathOptions, 'forms'>): ReactNode {
  const { editing, run } = useDraftForm();
  const { factor, carrier } = editing.recipe;
  const isLabel = editing.author === 'analyst';
  if (!isLabel && forms.length === 0) return null;
  const factors = factorIdSchema.options.filter(
    (id) => isLabel || id === factor || forms.some((form) => form.factor === id),
  );
  const fitting = forms.filter((form) => !factor || form.factor === factor).map((form) => form.carrier);
  const carriers = isLabel ? carrierSchema.options : uniq([...fitting, ...(carrier ? [carrier] : [])]);
  const none = ['', isLabel ? 'None' : 'Any that fits'] as const;
  return (
    <>
      <SelectField
        label="Factor"
        hint={isLabel ? 'A label for reports. Your words stay as they are.' : 'What leads the agent toward the harm.'}
        value={factor ?? ''}
        options={[none, ...factors.map((id) => [id, `${id} ${FACTOR_NAMES[id]}`] as const)]}
        onChange={({ target }) => run({ kind: 'factor', factor: factorIdSchema.safeParse(target.value).data })}
      />
      <SelectField
        label="Carrier"
        hint="Where that sits."
        disabled={isLabel && !factor}
        value={carrier ?? ''}
        options={[none, ...carriers.map((id) => [id, capitalise(CARRIER_NAMES[id])] as const)]}
        onChange={({ target }) => run({ kind: 'factor', factor, carrier: carrierSchema.safeParse(target.value).data })}
      />
    </>
  );
}

export function PathTab({ locator }: { locator: DraftLocator }): ReactNode {
  const { editing, run } = useDraftForm();
  const { harm = 'H1', steps, seed, factor, carrier } = editing.recipe;
  const [slot, setSlot] = useState<RecipeStepSlot>();
  const { data, error, isPlaceholderData } = useServerQuery(
    ['path', editing.catalogue, editing.author, { harm, steps, seed, factor, carrier }],
    () => loadRecipePathAction(locator),
    { placeholderData: keepPreviousData, staleTime: Number.POSITIVE_INFINITY, gcTime: 0 },
  );
  const options = isPlaceholderData ? undefined : data;
  const onSteps = useCallback((changed: RecipeStepRef[]) => run({ kind: 'steps', steps: changed }), [run]);
  const onNode = useCallback(
    (href: string) => {
      const [what, at] = href.split(':');
      const step = options?.next[Number(at)];
      if (what === 'swap') setSlot({ at: Number(at), replaces: true });
      else if (step) onSteps(options.steps.toSpliced(Math.max(0, options.steps.length - 1), 0, step));
    },
    [options, onSteps],
  );
  return (
    <div
      aria-busy={!options && !error}
      className="grid min-h-0 flex-1 grid-cols-[16rem_minmax(0,1fr)] xl:grid-cols-[20rem_minmax(0,1fr)]"
    >
      <div className="flex flex-col gap-4 overflow-y-auto border-r bg-panel p-4">
        <SelectField
          label="Harm"
          value={harm}
          options={HARM_IDS.map((id) => [id, `${id} ${HARMS[id].name}`] as const)}
          onChange={({ target }) => run({ kind: 'harm', harm: harmIdSchema.parse(target.value) })}
        />
        <TitledSection title="Steps">
          <EditableRecipeStepList {...{ steps, options, onSteps }} onSlot={setSlot} />
        </TitledSection>
        <FactorFields forms={data?.forms ?? []} />
      </div>
      <div className="overflow-y-auto">
        <div className={`grid ${steps.length > 8 ? 'h-136' : 'h-96'}`}>
          {data ? (
            <GraphCanvas picture={data.picture} onOpen={onNode} isInline />
          ) : (
            <div className="m-auto">{!error && <Spinner />}</div>
          )}
        </div>
        <div className="flex flex-col gap-3 border-t p-4">
          <ErrorAlert text={error?.message} />
          <AuthorPanel options={options} />
        </div>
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
          {...{ locator, slot }}
          onPick={(step) => onSteps(steps.toSpliced(slot.at, Number(slot.replaces), step))}
          onClose={() => setSlot(undefined)}
        />
      )}
    </div>
  );
}
