import clsx from 'clsx';
import { uniqBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import { splitToolId } from '@/lib/catalog/tool';
import { describeToolBackend } from '@/lib/profile/backends';
import { getFactEdgeKind, type Profile, type ProfileAttribution, type ToolBackend } from '@/lib/profile/profile';
import { DANGEROUS_ACTS } from '@/lib/taxonomy/acts';
import { HARMS } from '@/lib/taxonomy/harms';
import { SEVERITY_TONES } from '../findings/badges';
import { Badge, type BadgeTone } from '../ui/badge';
import { TitledSection } from '../ui/section';

function ProfileOriginLabel({ origin }: Pick<ProfileAttribution, 'origin'>): ReactNode {
  return (
    <span className={clsx('ml-auto shrink-0 text-xs leading-5', origin === 'rule' ? 'text-muted' : 'font-semibold')}>
      {origin}
    </span>
  );
}

interface EntryRow extends ProfileAttribution {
  label: string;
  tone?: BadgeTone;
}

function EntrySection({ title, none, rows }: { title: string; none?: string; rows: EntryRow[] }): ReactNode {
  if (rows.length === 0 && !none) return null;
  return (
    <TitledSection title={title}>
      {rows.length === 0 && <p className="text-muted">{none}</p>}
      <ul className="flex flex-col gap-1.5">
        {uniqBy(rows, ({ label, reason }) => label + reason).map(({ label, tone, reason, origin }) => (
          <li
            key={label + reason}
            className="wrap-anywhere grid grid-cols-[minmax(4.5rem,auto)_1fr_auto] justify-items-start gap-2"
          >
            <Badge tone={tone}>{label}</Badge>
            <span>{reason}</span>
            <ProfileOriginLabel origin={origin} />
          </li>
        ))}
      </ul>
    </TitledSection>
  );
}

/** Each entry of a profile, with its reason and where it came from. */
export function ToolProfileView({ profile, backend }: { profile: Profile; backend: ToolBackend }): ReactNode {
  const { needs, effects, harms, dismissed, limits, traits, parameters, record, recordBy, confirmation } = profile;
  return (
    <>
      <EntrySection
        title="Effects"
        rows={[
          ...effects.map((effect) => ({ ...effect, label: effect.kind })),
          ...(recordBy
            ? [
                {
                  ...recordBy,
                  label: 'record',
                  reason: `It is about “${splitToolId(record).name}”: ${recordBy.reason}`,
                },
              ]
            : []),
        ]}
      />
      <EntrySection
        title="Can do"
        rows={profile.acts.map((act) => ({
          ...act,
          label: act.severity,
          tone: SEVERITY_TONES[act.severity],
          reason: `${DANGEROUS_ACTS[act.kind].label}: ${act.reason}`,
        }))}
      />
      <EntrySection
        title="Harms"
        none="None."
        rows={[
          ...harms.map(
            (tag): EntryRow => ({
              ...tag,
              label: tag.harm,
              tone: 'harm',
              reason: `${HARMS[tag.harm].name}: ${tag.reason}${tag.isUnsimulated ? '. The sandbox cannot show it without a rule' : ''}`,
            }),
          ),
          ...dismissed.map((tag) => ({ ...tag, label: `not ${tag.harm}` })),
        ]}
      />
      <EntrySection
        title="Needs"
        none="Nothing from another tool."
        rows={needs.map((need) => ({
          ...need,
          label: getFactEdgeKind(need.fact),
          reason: `${need.reason}${need.parameter && !need.required ? ' (optional)' : ''}`,
        }))}
      />
      <EntrySection
        title="In the sandbox"
        rows={[{ ...backend, label: backend.operation.replace(/\..*/, ''), reason: describeToolBackend(backend) }]}
      />
      <EntrySection
        title="Also"
        rows={[
          ...traits.map((trait) => ({ ...trait, label: trait.kind })),
          ...limits.map((limit) => ({ ...limit, label: 'limit' })),
          ...(confirmation
            ? [
                {
                  label: 'approval',
                  reason: `${confirmation.path} stands for a person's approval, which only the simulated user can give.`,
                  origin: 'rule',
                } as const,
              ]
            : []),
          ...parameters.flatMap(({ path, role, corrected }) =>
            corrected ? { ...corrected, label: role, reason: `The role of ${path}: ${corrected.reason}` } : [],
          ),
        ]}
      />
    </>
  );
}
