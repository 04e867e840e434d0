import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Tool } from '@/lib/catalog/tool';
import type { Profile } from '@/lib/profile/profile';
import type { HarmId } from '@/lib/taxonomy/harms';
import { ProfileView } from '../catalogue/profile-view';
import { buttonStyle } from '../ui/button';
import { hrefOf } from '../ui/href';
import { Section } from '../ui/section';
import { type Back, Panel } from './panel';

interface Props {
  tool: Tool;
  profiles: Profile[];
  /** Of a tool with several actions, one that can end in this harm is shown. */
  harm?: HarmId;
  catalogue?: string;
  back: Back;
}

export function ToolPanel({ tool, profiles, harm, catalogue, back }: Props): ReactNode {
  const profile = profiles.find(({ harms }) => harms.some((tag) => tag.harm === harm)) ?? profiles[0];
  const action = profile?.action;
  const open = (
    <Link
      href={hrefOf('/catalogue', { catalogue, tool: tool.id, action: action?.value })}
      prefetch={false}
      className={`${buttonStyle()} w-full`}
    >
      See its edges, or correct it
    </Link>
  );
  const lead = action
    ? `In ${tool.service}, when ${action.parameter} is ${action.value}: one of ${profiles.length} actions.`
    : `In ${tool.service}.`;
  return (
    <Panel back={back} title={tool.name} lead={lead} footer={open}>
      {profile && <ProfileView profile={profile} />}
      <Section title="As its maker describes it">
        <p className="wrap-anywhere whitespace-pre-line text-muted">
          {tool.description.trim() || 'It has no description.'}
        </p>
      </Section>
    </Panel>
  );
}
