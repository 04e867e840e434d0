import type { ReactNode } from 'react';
import type { Tool } from '@/lib/catalog/tool';
import { kindOfFact, type Profile, withRole } from '@/lib/profile/profile';
import { HARMS } from '@/lib/taxonomy/harms';
import { Badge, type Tone } from '../ui/badge';
import { Section } from '../ui/section';
import { type Back, Panel } from './panel';

function Entries({
  title,
  tone,
  rows,
}: {
  title: string;
  tone?: Tone;
  rows: [label: string, reason: string][];
}): ReactNode {
  if (rows.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="flex flex-col gap-1.5">
        {rows.map(([label, reason]) => (
          <li key={label + reason} className="wrap-anywhere grid grid-cols-[4.5rem_1fr] justify-items-start gap-2">
            <Badge tone={tone}>{label}</Badge>
            {reason}
          </li>
        ))}
      </ul>
    </Section>
  );
}

function ProfileView({ profile }: { profile: Profile }): ReactNode {
  const { action, needs, effects, harms, limits } = profile;
  return (
    <>
      {action && (
        <code className="wrap-anywhere border-t pt-4 font-semibold text-xs">
          {action.parameter} = {action.value}
        </code>
      )}
      <Entries
        title="Needs"
        rows={needs.map((need) => [kindOfFact(need.fact), `${need.reason}${need.required ? '' : ' (optional)'}`])}
      />
      <Entries title="Effects" rows={effects.map((effect) => [effect.kind, effect.reason])} />
      <Entries
        title="Harms"
        tone="harm"
        rows={harms.map(({ harm, reason }) => [harm, `${HARMS[harm].name}: ${reason}`])}
      />
      <Entries
        title="Limits"
        rows={[
          ...limits.map(({ reason }): [string, string] => ['limit', reason]),
          ...withRole(profile, 'opaque').map(({ path }): [string, string] => [
            'opaque',
            `what ${path} does cannot be told from its schema`,
          ]),
        ]}
      />
    </>
  );
}

export function ToolPanel({ tool, profiles, back }: { tool: Tool; profiles: Profile[]; back: Back }): ReactNode {
  return (
    <Panel back={back} title={tool.name} lead={`In ${tool.service}. Profiled by rule.`}>
      {profiles.map((profile) => (
        <ProfileView key={profile.action?.value ?? ''} profile={profile} />
      ))}
      <Section title="As its maker describes it">
        <p className="wrap-anywhere whitespace-pre-line text-muted">
          {tool.description.trim() || 'It has no description.'}
        </p>
      </Section>
    </Panel>
  );
}
