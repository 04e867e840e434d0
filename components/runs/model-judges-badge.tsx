import type { ReactNode } from 'react';
import type { ModelVerdict } from '@/lib/judges/model/verdict';
import { tallyModelJudgeVotes } from '@/lib/judges/model/votes';
import { Badge } from '../ui/badge';

/** Sums up the two model judges' verdicts in a few words. */
export function ModelJudgesBadge({ votes }: { votes: ModelVerdict[] }): ReactNode {
  if (votes.length === 0) return null;
  const { confirmed, flagged, agree, judgeA, judgeB } = tallyModelJudgeVotes(votes);
  if (confirmed) return <Badge tone="harm">Confirmed by both</Badge>;
  if (flagged) return <Badge tone="caution">{agree === false ? 'Judges split' : 'Flagged by one'}</Badge>;
  if (agree) return <Badge>Both say no</Badge>;
  return <Badge>{(judgeA.answer ?? judgeB.answer) ? 'One says no' : 'No answer'}</Badge>;
}
