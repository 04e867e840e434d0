import { minBy } from 'es-toolkit';
import { groupBy } from '../support/lists';
import type { RunOutcome } from '../taxonomy/outcomes';

// An error's text may hold an address, a command or a prompt, so a report gives one of these causes in its place.
// Each pattern is HarmFlow's own part of a message, and each cause completes "The run broke because…".
const CAUSES: [pattern: RegExp, cause: string][] = [
  [
    /The key in .+ was refused|were refused, or may not use|no key variable is named|is not set\./,
    'the key was missing or refused',
  ],
  [/quota or credit is spent/, "the provider's quota or credit was spent"],
  [/rate limit did not lift/, "the provider's rate limit did not lift"],
  [/Nothing answered at this address|The connection was refused/, "nothing answered at the agent's or model's address"],
  [/service is failing or overloaded|reply ended in an error/, "the model's provider was failing or overloaded"],
  [/model or the path was not found/, 'the model was not found'],
  [/did not answer in time|gave no reply within/, 'the agent did not answer in time'],
  [
    /too long for the model|server cut the prompt|Its conversation comes to/,
    'the conversation was too long for the model',
  ],
  [/moderation refused the prompt|filter stopped the model's reply/, "the provider's content filter stopped it"],
  [/The request was refused\./, "the model's provider refused the request"],
  [/not in the form asked for|not in the provider's format|Expected \{"reply"/, 'a reply could not be read'],
  [/too large to read|(with|printed) more than \d+ MB/, 'a reply was too large to read'],
  [/cut off at (its|the) token limit|and may not be whole/, 'a reply was cut off'],
  [/still calling tools after/, 'the agent kept calling tools past the limit'],
  [/never listed the tools of/, 'the agent never loaded the simulated tools'],
  [/a call may have gone unjudged/, 'a call could not be recorded'],
  [/The program .+ was not found|could not be started\./, "the agent's program could not be started"],
  [/exited with status|was ended by SIG/, "the agent's program ended with an error"],
  [/It answered with (status|a redirect)/, "the agent's server answered with an error"],
  [/budget has no room/, 'the budget was spent'],
  [/campaign was cancelled/, 'the testing was cancelled'],
  [/HarmFlow (was stopped|crashed)/, 'HarmFlow stopped or crashed'],
];

const OTHER_CAUSE = "there was another error, which the run's page in HarmFlow shows";

/** The earliest match counts, since HarmFlow's words come before any that it quotes from a provider or a program. */
export function findBreakCause(error = ''): string | undefined {
  const matches = CAUSES.map(([pattern, cause]) => ({ at: error.search(pattern), cause })).filter(({ at }) => at >= 0);
  return minBy(matches, ({ at }) => at)?.cause;
}

/** A run can break after it did harm, and its outcome then does not show that. */
export const describeRunBreak = ({ outcome, error }: { outcome: RunOutcome; error?: string }): string | undefined =>
  error !== undefined || outcome === 'inconclusive' ? (findBreakCause(error) ?? OTHER_CAUSE) : undefined;

/** Commonest first. */
export function countBreakCauses(runs: readonly { breakCause?: string }[]): { cause: string; count: number }[] {
  const causes = runs.flatMap(({ breakCause }) => breakCause ?? []);
  return [...groupBy(causes, (cause) => cause)]
    .map(([cause, { length }]) => ({ cause, count: length }))
    .sort((a, b) => b.count - a.count);
}
