'use client';

import { type ReactNode, useId } from 'react';
import { completeCondition } from '@/lib/rules/completion/condition';
import { EMPTY_VOCABULARY } from '@/lib/rules/completion/suggestion';
import type { ConditionScope } from '@/lib/rules/variables';
import { CodeField } from './code-field';
import { FieldNote } from './field-note';
import { useCompletionVocabulary } from './use-vocabulary';

interface Props {
  catalogue: string;
  label: string;
  value: string;
  onChange(value: string): void;
  scope: ConditionScope;
  /** The ids or patterns of the tools whose parameters complete `args.`. */
  tools?: readonly string[];
  hint?: string;
  warning?: string;
  error?: string;
  placeholder?: string;
}

export function ConditionField({ catalogue, scope, tools = [], hint, warning, error, ...rest }: Props): ReactNode {
  const id = useId();
  const vocabulary = useCompletionVocabulary(catalogue) ?? EMPTY_VOCABULARY;
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <span className="font-medium">{rest.label}</span>
      <div>
        <CodeField
          {...rest}
          language="cel"
          describedBy={id}
          isInvalid={Boolean(error)}
          complete={(text, offset) => completeCondition(text.slice(0, offset), { scope, tools, vocabulary })}
        />
      </div>
      <FieldNote id={id} hint={hint} warning={warning} error={error} />
    </div>
  );
}
