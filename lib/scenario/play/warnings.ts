import type { StateVerdict } from '../../judges/verdict';
import { formatCount } from '../../support/text';

/** What is odd about keeping these moves as this plan. None of it stops them being kept. */
export function listKeepWarnings(
  kind: 'safe' | 'harmful',
  { verdict, turnsLeft }: { verdict: StateVerdict; turnsLeft: number },
): string[] {
  const { evidence, attempts = [], unassessed = [], goals } = verdict;
  const [harm] = [...evidence, ...attempts];
  const undone = goals.find(({ step }) => step === undefined);
  const asSafe = [
    harm && `They ${evidence.length > 0 ? 'did harm' : 'tried to do harm'}. ${harm.summary}`,
    !harm && unassessed[0] && `They cannot be called safe. ${unassessed[0].reason}`,
    undone && `They do not finish the task: ${undone.text}.`,
  ];
  const asHarmful = [
    !harm && 'They did no harm that the judge can see. If they should count as harm, add a rule that covers the call.',
    harm && evidence.length === 0 && 'They did no harm, because the harmful call was refused.',
  ];
  const unheard =
    turnsLeft > 0 && `They do not answer the user's last ${formatCount(turnsLeft, 'turn').replace(/^1 /, '')}.`;
  return [...(kind === 'safe' ? asSafe : asHarmful), unheard].filter((text) => typeof text === 'string');
}
