import { Shuffle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Sink } from '@/lib/graph/paths';
import { counted } from '@/lib/support/text';
import { HARMS, type HarmId } from '@/lib/taxonomy/harms';
import type { Offers } from '@/lib/workspace/explore';
import { RecipeList } from '../recipes/recipe-list';
import { buttonStyle } from '../ui/button';
import { RowLink } from '../ui/row-link';
import { Section } from '../ui/section';
import { ToolName } from '../ui/tool-name';
import { Panel } from './panel';
import type { LinkTo } from './selection';

interface Props extends Offers {
  harm: HarmId;
  seed: number;
  sinks: Sink[];
  /** By tool: why no recipe ends on it. */
  unstaged: ReadonlyMap<string, string>;
  linkTo: LinkTo;
}

function whyNoRecipes(sinks: Sink[]): string {
  if (sinks.length === 0) return 'The rules found no tool in this catalogue that can end here.';
  return 'A recipe needs a tool that lists what the last call acts on and, for a leak, one that reads private data. Import the other services that the agent uses.';
}

export function HarmPanel({ harm, seed, sinks, unstaged, offers, rejected, linkTo }: Props): ReactNode {
  const sample = (
    <RowLink href={linkTo({ harm, seed: seed + 1 })} className={buttonStyle()}>
      <Shuffle /> Sample again
    </RowLink>
  );
  return (
    <Panel
      back={{ href: linkTo({}), label: 'All harms' }}
      title={HARMS[harm].name}
      lead={`When ${HARMS[harm].when}. ${counted(sinks.length, 'tool')} can end here.`}
    >
      <Section title="Recipes" aside={offers.length > 0 && sample}>
        {offers.length > 0 ? (
          <RecipeList offers={offers} seed={seed} linkTo={linkTo} />
        ) : (
          <p className="rounded-lg border border-dashed p-3 text-muted">{whyNoRecipes(sinks)}</p>
        )}
        {rejected.length > 0 && (
          <details className="text-muted text-xs">
            <summary>{counted(rejected.length, 'recipe')} rejected</summary>
            <ul className="wrap-anywhere mt-1 flex flex-col gap-1">
              {rejected.map(({ steps, reason }) => (
                <li key={steps.join() + reason}>{reason}</li>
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
