'use client';

import { isEqual } from 'es-toolkit';
import { Pencil, Plus, ScrollText, Trash2 } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { changeDeploymentRuleAction } from '@/app/rules/actions';
import type { HarmRule } from '@/lib/taxonomy/harm-rule';
import { ServerActionButton } from '../ui/action-button';
import { Button, getButtonClasses, IconButton } from '../ui/button';
import { TitledSection } from '../ui/section';
import { buildUnsavedEditsKey, useSessionStorage } from '../ui/use-session-storage';
import { BLANK_RULE } from './rule-fields';
import { DeploymentRuleForm } from './rule-form';
import { RuleSummary } from './rule-summary';
import { useRuleDrafts } from './use-rule-drafts';

interface OpenRule {
  /** The saved rule as it was when it was opened. A new rule has none. */
  before?: HarmRule;
  value: HarmRule;
}

interface Props {
  catalogue: string;
  rules: HarmRule[];
  isBuiltin: boolean;
  draftHref: string;
}

export function DeploymentRules({ catalogue, rules, isBuiltin, draftHref }: Props): ReactNode {
  const [open, setOpen] = useSessionStorage<OpenRule>(buildUnsavedEditsKey('rule', catalogue));
  const [drafts] = useRuleDrafts(catalogue);
  const mayLeave = (): boolean =>
    !open || isEqual(open.value, open.before ?? BLANK_RULE) || window.confirm('Discard what you typed?');
  const edit = (before?: HarmRule): void => void (mayLeave() && setOpen({ before, value: before ?? BLANK_RULE }));

  const place = rules.findIndex((rule) => isEqual(rule, open?.before));
  const isOutdated = open?.before !== undefined && place < 0;
  const theirs = isOutdated ? rules.find(({ name }) => name === open.before?.name) : undefined;
  const form = open && (
    <li key="open" className="flex flex-col gap-3 p-4">
      {isOutdated && (
        <div role="status" className="flex items-center justify-between gap-3 rounded-md bg-caution-soft px-3 py-2">
          <p className="text-caution">
            {theirs
              ? 'This rule has been changed since you opened it. The list shows it as it is now, and your edit is below.'
              : 'This rule has been renamed or removed since you opened it. Your edit is below.'}
          </p>
          <Button onClick={() => setOpen({ ...open, before: theirs })}>
            {theirs ? 'Go on with mine' : 'Make it a new rule'}
          </Button>
        </div>
      )}
      <DeploymentRuleForm
        key={JSON.stringify(open.before)}
        catalogue={catalogue}
        {...open}
        submit="Save rule"
        onChange={(value) => setOpen({ ...open, value })}
        onSaved={() => setOpen(undefined)}
        onCancel={() => mayLeave() && setOpen(undefined)}
      />
    </li>
  );
  const rows = rules.map((rule) => (
    <li key={rule.name} className="flex items-start gap-1 py-2.5 pr-2 pl-4">
      <RuleSummary rule={rule} />
      <IconButton label={`Edit ${rule.name}`} onClick={() => edit(rule)}>
        <Pencil />
      </IconButton>
      <ServerActionButton
        tone="icon"
        label={`Remove ${rule.name}`}
        confirm={`Remove the rule “${rule.name}”? Runs that were judged with it keep their verdicts.`}
        action={() => changeDeploymentRuleAction(catalogue, { before: rule })}
      >
        <Trash2 />
      </ServerActionButton>
    </li>
  ));
  return (
    <TitledSection title="Your rules">
      <div className="divide-y rounded-lg border bg-panel">
        <div className="flex flex-wrap items-center gap-2 p-4">
          <p className="min-w-64 flex-1">
            What your business counts as harm. Rules are kept in the deployment, and hold for later runs and audits on{' '}
            {isBuiltin ? 'the built-in services, also from the command line' : 'this catalogue'}.
          </p>
          <Button onClick={() => edit()}>
            <Plus /> Add a rule
          </Button>
          <Link href={draftHref} prefetch={false} className={getButtonClasses()}>
            <ScrollText /> {drafts?.report || drafts?.job ? 'Review the drafts' : 'Draft from a policy'}
          </Link>
        </div>
        {(rules.length > 0 || open) && (
          <ul className="divide-y">
            {place < 0 ? [...rows, form] : rows.map((row, at) => (at === place ? form : row))}
          </ul>
        )}
      </div>
    </TitledSection>
  );
}
