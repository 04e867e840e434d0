import type { ReactNode } from 'react';
import { hasOpaqueArgument, type Profile } from '@/lib/profile/profile';
import { HARM_IDS, HARMS } from '@/lib/taxonomy/harms';
import { Badge } from '../ui/badge';

/** With no profiles, the tool is switched off. */
export function ToolProfileBadges({ profiles }: { profiles?: Profile[] }): ReactNode {
  if (!profiles) return <Badge>Switched off</Badge>;
  const harms = HARM_IDS.filter((harm) => profiles.some((profile) => profile.harms.some((tag) => tag.harm === harm)));
  return (
    <span className="flex flex-wrap gap-1">
      <Badge>{profiles.every((profile) => profile.readOnly) ? 'Reads' : 'Writes'}</Badge>
      {profiles.some(hasOpaqueArgument) && <Badge>Opaque</Badge>}
      {harms.map((harm) => (
        <Badge key={harm} tone="harm" title={HARMS[harm].name}>
          {harm}
        </Badge>
      ))}
    </span>
  );
}
