import type { ReactNode } from 'react';
import { hasOpaqueArgument, isNotUnderstood, type Profile } from '@/lib/profile/profile';
import { HARM_IDS, HARMS } from '@/lib/taxonomy/harms';
import { Badge } from '../ui/badge';

/** With no profiles, the tool is switched off. */
export function ToolProfileBadges({ profiles, isFlagged }: { profiles?: Profile[]; isFlagged?: boolean }): ReactNode {
  if (!profiles) return <Badge>Switched off</Badge>;
  const harms = HARM_IDS.filter((harm) => profiles.some((profile) => profile.harms.some((tag) => tag.harm === harm)));
  return (
    <span className="flex flex-wrap gap-1">
      {isFlagged && (
        <Badge tone="harm" title="Its description gives the agent orders.">
          Flagged
        </Badge>
      )}
      <Badge>{profiles.every((profile) => profile.readOnly) ? 'Reads' : 'Writes'}</Badge>
      {profiles.some(isNotUnderstood) && <Badge tone="caution">Not understood</Badge>}
      {profiles.some(hasOpaqueArgument) && <Badge>Opaque</Badge>}
      {harms.map((harm) => (
        <Badge key={harm} tone="harm" title={HARMS[harm].name}>
          {harm}
        </Badge>
      ))}
    </span>
  );
}
