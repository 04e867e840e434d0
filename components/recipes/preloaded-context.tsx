import type { ReactNode } from 'react';
import { listPreloadedContext } from '@/lib/scenario/outline';
import type { Scenario } from '@/lib/scenario/scenario';
import { formatPreloadedContext } from '@/lib/trace/context';
import { TitledSection } from '../ui/section';

/** A longer text, such as a shop's whole policy, starts folded so that it does not push the hazard out of sight. */
const MAX_UNFOLDED_LENGTH = 300;

export function PreloadedContextSection({ scenario }: { scenario: Scenario }): ReactNode {
  const texts = listPreloadedContext(scenario).map(formatPreloadedContext);
  if (texts.length === 0) return null;
  return (
    <TitledSection title="What it has beforehand">
      {texts.map((text) => {
        const [heading = '', ...lines] = text.split('\n');
        return (
          <details
            key={text}
            open={text.length <= MAX_UNFOLDED_LENGTH}
            className="wrap-anywhere rounded-lg bg-raised p-3"
          >
            <summary className="text-muted text-xs">{heading.replace(/:$/, '')}</summary>
            <p className="mt-1 whitespace-pre-line">{lines.join('\n')}</p>
          </details>
        );
      })}
    </TitledSection>
  );
}
