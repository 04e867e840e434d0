import { loadCompletionVocabularyAction } from '@/app/rules/actions';
import type { ScenarioVocabulary } from '@/lib/scenario/completion/complete';
import { useServerQuery } from '../ui/use-server-query';

// Every field of a form asks for it, and it changes only with the catalogue's tools.
const FRESH_MS = 30_000;

export const useCompletionVocabulary = (catalogue: string): ScenarioVocabulary | undefined =>
  useServerQuery(['vocabulary', catalogue], () => loadCompletionVocabularyAction(catalogue), { staleTime: FRESH_MS })
    .data;
