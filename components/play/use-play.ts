import { keepPreviousData, useQuery, useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { playMovesAction } from '@/app/play/actions';
import type { PlayMove } from '@/lib/scenario/play/moves';
import type { PlaySubject, PlayView } from '@/lib/workspace/play/play';
import { unwrapServerAction, useServerAction } from '../ui/use-server-action';

export interface Play {
  moves: PlayMove[];
  view?: PlayView;
  /** The view does not show the latest moves or the latest scenario yet. */
  isBusy: boolean;
  error?: string;
  /** Replaces the moves, if the server accepts them. */
  go(moves: PlayMove[], onDone?: () => void): void;
}

/** The moves so far, and what came of them. They are made again whenever the scenario changes. */
export function usePlay(subject: PlaySubject): Play {
  const client = useQueryClient();
  const [moves, setMoves] = useState<PlayMove[]>([]);
  const getKey = (each: PlayMove[]): unknown[] => ['play', subject.catalogue, subject.scenario.id, each];
  const shown = useQuery({
    queryKey: getKey(moves),
    queryFn: () => unwrapServerAction(playMovesAction(subject, moves)),
    placeholderData: keepPreviousData,
    staleTime: 10_000,
    gcTime: 10_000,
    retry: false,
  });
  const step = useServerAction(async (next: PlayMove[]) => {
    const answer = await playMovesAction(subject, next);
    if ('value' in answer) {
      client.setQueryData(getKey(next), answer.value);
      setMoves(next);
    }
    return answer;
  });
  return {
    moves,
    view: shown.data,
    isBusy: step.isPending || shown.isPending || shown.isPlaceholderData,
    error: (step.error ?? shown.error)?.message,
    go: (next, onDone) => step.mutate(next, { onSuccess: onDone }),
  };
}
