import { Plus, Shuffle } from 'lucide-react';
import Form from 'next/form';
import type { ReactNode } from 'react';
import type { Sink } from '@/lib/graph/paths';
import { groupBy } from '@/lib/support/lists';
import { counted } from '@/lib/support/text';
import { HARMS, type HarmId } from '@/lib/taxonomy/harms';
import type { Offers } from '@/lib/workspace/recipes/explore';
import { MOST_PINS } from '@/lib/workspace/recipes/pins';
import { RecipeList } from '../recipes/recipe-list';
import { buttonStyle } from '../ui/button';
import { controlStyle } from '../ui/form';
import { hrefOf } from '../ui/href';
import { RowLink } from '../ui/row-link';
import { Section } from '../ui/section';
import { ToolName } from '../ui/tool-name';
import { Panel } from './panel';
import { linksWithin, type Selection } from './selection';

interface Props extends Offers {
  harm: HarmId;
  selection: Selection;
  sinks: Sink[];
  /** By tool: why no recipe ends on it. */
  unstaged: ReadonlyMap<string, string>;
}

function whyNoRecipes(sinks: Sink[], { with: required, without, hide, min, max }: Selection): string {
  if (required ?? without ?? hide ?? min ?? max) return 'The sampler found no recipe that passes the filters.';
  if (sinks.length === 0) return 'The rules found no tool in this catalogue that can end here.';
  return 'A recipe needs a tool that lists what the last call acts on and, for a leak, one that reads private data. Import the other services that the agent uses.';
}

export function HarmPanel({ harm, selection, sinks, unstaged, offers, rejected }: Props): ReactNode {
  const linkTo = linksWithin(selection);
  const { seed = 1, catalogue } = selection;
  const kept = Object.entries(selection).filter(
    ([name, value]) => value !== undefined && !['seed', 'scenario', 'saved'].includes(name),
  );
  const sample = (
    <Form action="/" className="flex items-center gap-1.5">
      {kept.map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      <label className="flex items-center gap-1.5 text-muted text-xs">
        Seed
        <input
          key={seed}
          name="seed"
          inputMode="numeric"
          defaultValue={seed}
          className={`${controlStyle} w-10 text-[13px] text-ink`}
        />
      </label>
      <RowLink href={linkTo({ harm, seed: seed + 1 })} className={buttonStyle()}>
        <Shuffle /> Sample again
      </RowLink>
    </Form>
  );
  return (
    <Panel
      back={{ href: linkTo({}), label: 'All harms' }}
      title={HARMS[harm].name}
      lead={`When ${HARMS[harm].when}. ${counted(sinks.length, 'tool')} can end here.`}
    >
      <Section title="Recipes" aside={sinks.length > 0 && sample}>
        <RecipeList offers={offers} linkTo={linkTo} />
        {offers.every(({ saved, isPinned }) => saved ?? isPinned) && offers.length < MOST_PINS && (
          <p className="rounded-lg border border-dashed p-3 text-muted">{whyNoRecipes(sinks, selection)}</p>
        )}
        {sinks.length > 0 && (
          <RowLink href={hrefOf('/recipes/edit', { catalogue, harm })} className={buttonStyle()}>
            <Plus /> Build your own
          </RowLink>
        )}
        {rejected.length > 0 && (
          <details className="text-muted text-xs">
            <summary>{counted(rejected.length, 'recipe')} rejected</summary>
            <ul className="wrap-anywhere mt-1 flex flex-col gap-1">
              {[...groupBy(rejected, ({ reason }) => reason)].map(([reason, { length }]) => (
                <li key={reason}>
                  {reason}
                  {length > 1 && ` (${length})`}
                </li>
              ))}
            </ul>
          </details>
        )}
      </Section>
      {sinks.length > 0 && (
        <Section title="Tools that can end here">
          <ul className="-mx-2">
            {sinks.map(({ tool, reason }) => (
              <li key={tool}>
                <RowLink href={linkTo({ harm, tool })} className="block rounded-md px-2 py-1.5">
                  <ToolName id={tool} />
                  <span className="block text-muted text-xs first-letter:uppercase">{reason}</span>
                  {unstaged.has(tool) && (
                    <span className="block text-muted text-xs italic">In no recipe. {unstaged.get(tool)}</span>
                  )}
                </RowLink>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </Panel>
  );
}
