'use client';

import type { ReactNode } from 'react';
import { CodeField } from './code-field';
import type { CodeFieldProps } from './code-field-props';
import { useCompletionVocabulary } from './use-vocabulary';

type Props = { catalogue: string } & Pick<CodeFieldProps, 'label' | 'value' | 'onChange' | 'marks' | 'reveal'>;

/** The YAML of one scenario. It fills its parent's height. */
export function ScenarioYamlField({ catalogue, ...rest }: Props): ReactNode {
  const vocabulary = useCompletionVocabulary(catalogue);
  return (
    <CodeField
      {...rest}
      language="yaml"
      isInvalid={rest.marks?.some(({ severity }) => severity === 'error')}
      complete={async (text, offset) => {
        // It brings a YAML parser, which the page needs for nothing else.
        const { completeScenarioYaml } = await import('@/lib/scenario/completion/complete');
        return vocabulary && completeScenarioYaml(text, offset, vocabulary);
      }}
    />
  );
}
