import type { ReactNode } from 'react';
import { EXAMPLE_AGENTS } from '@/lib/examples/agents';
import { TitledSection } from '../ui/section';
import { OpenExampleButton } from './open-button';

export const ExampleAgentOffer = (): ReactNode => (
  <TitledSection title="Start with an example">
    <ul className="divide-y overflow-hidden rounded-lg border">
      {EXAMPLE_AGENTS.map(({ id, title, harm }) => (
        <li key={id}>
          <OpenExampleButton id={id}>
            <span className="font-medium">{title}</span>
            <span className="text-muted text-xs">{harm}</span>
          </OpenExampleButton>
        </li>
      ))}
    </ul>
    <p className="text-muted text-xs">For your own agent, choose Import tools above.</p>
  </TitledSection>
);
