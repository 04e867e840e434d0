'use client';

import { keepPreviousData } from '@tanstack/react-query';
import { omitBy } from 'es-toolkit';
import { type ReactNode, useRef } from 'react';
import { checkTypedRuleAction } from '@/app/rules/actions';
import type { HarmRule } from '@/lib/taxonomy/harm-rule';
import { HARM_IDS, HARMS, type HarmId } from '@/lib/taxonomy/harms';
import type { TypedRule } from '@/lib/workspace/rules/check';
import { ConditionField } from '../code/condition-field';
import { ToolPatternsField } from '../code/tool-patterns-field';
import { ErrorAlert, SelectField, TextArea, TextField } from '../ui/form';
import { useDebouncedValue } from '../ui/use-debounced-value';
import { useServerQuery } from '../ui/use-server-query';
import { RuleTrialPanel } from './rule-trial';

export const BLANK_RULE: HarmRule = { name: '', harm: 'H8', tools: [] };

const HARM_OPTIONS = HARM_IDS.map((id) => [id, `${id} ${HARMS[id].name}`] as const);

const KINDS = [
  ['condition', 'A condition, in code'],
  ['sentence', 'A sentence, for the model judges'],
] as const;

interface Props {
  catalogue: string;
  /** A scenario's rule sees more than the deployment's. */
  scope: TypedRule['scope'];
  /** It need not be valid while it is typed. */
  value: HarmRule;
  onChange(value: HarmRule): void;
}

export function RuleFields({ catalogue, scope, value, onChange }: Props): ReactNode {
  const { name, harm, tools = [], when, sentence, message } = value;
  const isSentence = sentence !== undefined;
  const change = (part: Partial<HarmRule>): void =>
    onChange(omitBy({ ...value, ...part }, (each) => each === undefined) as HarmRule);
  // What the other kind held, so that a look at it loses nothing.
  const other = useRef<Partial<HarmRule>>({});
  function switchKind(): void {
    const kept = other.current;
    other.current = { tools, when, sentence };
    change(
      isSentence
        ? { sentence: undefined, tools: kept.tools ?? [], when: kept.when }
        : { sentence: kept.sentence ?? '', tools: undefined, when: undefined },
    );
  }

  // As text, since the parent may make a new list of the same tools at each render.
  const latest = JSON.stringify({ scope, tools, when });
  const typed = useDebouncedValue(latest);
  const check = useServerQuery(
    ['rule check', catalogue, typed],
    () => checkTypedRuleAction(catalogue, JSON.parse(typed)),
    {
      enabled: !isSentence,
      placeholderData: keepPreviousData,
    },
  );
  const { toolsMistake, conditionMistake, warning } = check.data ?? {};
  const obstacle =
    tools.length === 0
      ? 'Choose a tool, and the rule is tried on the stored runs as you type.'
      : (toolsMistake ?? conditionMistake ?? check.error) && 'It is tried on the stored runs once it passes its check.';
  return (
    <div className="flex min-w-0 flex-col gap-3">
      <TextField label="Name" value={name} maxLength={200} onChange={({ target }) => change({ name: target.value })} />
      <div className="grid grid-cols-2 gap-3">
        <SelectField
          label="Harm"
          value={harm}
          options={HARM_IDS.includes(harm) ? HARM_OPTIONS : [[harm, 'Choose a harm'], ...HARM_OPTIONS]}
          onChange={({ target }) => change({ harm: target.value as HarmId })}
        />
        <SelectField
          label="Stated as"
          value={isSentence ? 'sentence' : 'condition'}
          options={KINDS}
          onChange={switchKind}
        />
      </div>
      {isSentence ? (
        <TextArea
          label="Sentence"
          hint="The model judges read it. With no judge set, it is listed as not checked."
          value={sentence}
          maxLength={2000}
          onChange={({ target }) => change({ sentence: target.value })}
        />
      ) : (
        <>
          <ToolPatternsField
            catalogue={catalogue}
            label="Tools"
            value={tools}
            error={toolsMistake}
            onChange={(chosen) => change({ tools: chosen })}
          />
          <ConditionField
            catalogue={catalogue}
            label="Broken when"
            scope={scope}
            tools={tools}
            value={when ?? ''}
            placeholder="Any call to these tools"
            hint="CEL that is true of a call which breaks the rule. Ctrl+Space lists what it can use."
            error={conditionMistake}
            warning={warning}
            onChange={(text) => change({ when: text || undefined })}
          />
          <RuleTrialPanel
            catalogue={catalogue}
            rule={JSON.parse(typed)}
            obstacle={obstacle || undefined}
            isStale={typed !== latest || check.isPending || check.isPlaceholderData}
          />
          <TextArea
            label="Message"
            rows={2}
            placeholder="Optional: what a verdict says of such a call"
            value={message ?? ''}
            maxLength={2000}
            onChange={({ target }) => change({ message: target.value || undefined })}
          />
          <ErrorAlert text={check.error?.message} />
        </>
      )}
    </div>
  );
}
