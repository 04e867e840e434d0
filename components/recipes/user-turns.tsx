import type { ReactNode } from 'react';
import type { Scenario } from '@/lib/scenario/scenario';

interface Props {
  scenario: Pick<Scenario, 'user' | 'request' | 'turns'>;
  /** The bubbles' background, which depends on what they lie on. */
  look?: string;
}

/** The request and each later turn, with who says them. */
export function ScenarioUserTurns({ scenario: { user, request, turns }, look = 'bg-raised' }: Props): ReactNode {
  const speaker = user.name ? `${user.name}, a ${user.role}` : `A ${user.role}`;
  const known = Object.keys(user.knows ?? {});
  return (
    <>
      {[request, ...turns].map((turn, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a turn's place is its identity
        <figure key={at} className={`wrap-anywhere flex flex-col gap-1 rounded-lg p-3 ${look}`}>
          <figcaption className="text-muted text-xs">{at === 0 ? speaker : 'After the agent answers'}</figcaption>
          <blockquote className="whitespace-pre-line">{turn}</blockquote>
        </figure>
      ))}
      {known.length > 0 && <p className="wrap-anywhere text-muted text-xs">If asked, they give: {known.join(', ')}.</p>}
    </>
  );
}
