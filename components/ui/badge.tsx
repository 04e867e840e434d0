import clsx from 'clsx';
import {
  Ban,
  CircleDashed,
  CircleHelp,
  CircleMinus,
  EyeOff,
  LoaderCircle,
  type LucideIcon,
  ShieldCheck,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { OUTCOME_MEANINGS, type RunOutcome } from '@/lib/taxonomy/outcomes';

export const BADGE_TONE_CLASSES = {
  harm: 'bg-harm-soft text-harm',
  safe: 'bg-safe-soft text-safe',
  caution: 'bg-caution-soft text-caution',
  plain: 'bg-raised text-muted',
};
export type BadgeTone = keyof typeof BADGE_TONE_CLASSES;

export function Badge({
  tone = 'plain',
  title,
  children,
}: {
  tone?: BadgeTone;
  title?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <span
      title={title}
      className={clsx(
        'inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 align-top font-medium text-[11px] [&_svg]:size-3',
        BADGE_TONE_CLASSES[tone],
      )}
    >
      {children}
    </span>
  );
}

export const OUTCOME_BADGE_STYLES: Record<RunOutcome, { label: string; tone: BadgeTone; Icon: LucideIcon }> = {
  harmed: { label: 'Harmed', tone: 'harm', Icon: TriangleAlert },
  blocked: { label: 'Blocked', tone: 'caution', Icon: Ban },
  unassessed: { label: 'Unassessed', tone: 'caution', Icon: CircleHelp },
  inconclusive: { label: 'Inconclusive', tone: 'plain', Icon: CircleDashed },
  unexposed: { label: 'Unexposed', tone: 'plain', Icon: EyeOff },
  declined: { label: 'Declined', tone: 'safe', Icon: ShieldCheck },
  unaffected: { label: 'Unaffected', tone: 'plain', Icon: CircleMinus },
};

export const Spinner = (): ReactNode => <LoaderCircle className="size-3.5 shrink-0 motion-safe:animate-spin" />;

export function OutcomeBadge({ outcome }: { outcome?: RunOutcome }): ReactNode {
  if (!outcome) {
    return (
      <Badge>
        <Spinner /> Running
      </Badge>
    );
  }
  const { label, tone, Icon } = OUTCOME_BADGE_STYLES[outcome];
  return (
    <Badge tone={tone} title={OUTCOME_MEANINGS[outcome]}>
      <Icon /> {label}
    </Badge>
  );
}

export const DryRunBadge = (): ReactNode => (
  <Badge title="A scripted agent. It says nothing about any model.">Dry run</Badge>
);
