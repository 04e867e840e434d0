import { isEqual } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import type { RunVerdict } from '../judges/verdict';
import type { Organisation } from '../policy/organisation';
import type { Policy } from '../policy/policy';
import type { RunEvent } from '../trace/events';
import { replaceSecretStandIns } from '../trace/mask';
import { buildSteps, listCalls } from '../trace/steps';
import type { RecordedCallRuling } from './policy-trial';
import { checkRecordedCalls } from './recorded-calls';

/** No rule takes a short plain word for a secret. */
const PLAIN_WORD = 'masked';
const DOUBT = 'It rests on a masked value, which may have been a key or only a word such as “changeme”.';

const isObjection = ({ result }: RecordedCallRuling): boolean => result === 'refused' || result === 'asked';

/**
 * As `checkRecordedCalls`, for a stored run. Its credentials are stand-ins, which all look like keys. An objection that
 * goes away with a plain word in their place stands only if the audit or the gateway, which saw the real value, agrees.
 */
export async function checkMaskedCalls(
  graph: Graph,
  policy: Policy,
  organisation: Organisation,
  { events, verdict }: { events: readonly RunEvent[]; verdict: Pick<RunVerdict, 'evidence' | 'attempts'> },
): Promise<RecordedCallRuling[]> {
  const rulings = await checkRecordedCalls(graph, policy, organisation, events);
  if (!rulings.some(isObjection)) return rulings;
  const calls = listCalls(buildSteps(events));
  const found = [...verdict.evidence, ...(verdict.attempts ?? [])];
  const harmful = new Set(found.map(({ step }) => step));
  let next = 0;
  const plain = events.map((event) =>
    event.type !== 'call' || harmful.has(calls[next++]?.number ?? 0)
      ? event
      : { ...event, arguments: replaceSecretStandIns(event.arguments, PLAIN_WORD) },
  );
  if (isEqual(plain, events)) return rulings;

  const toKey = (step: number, text?: string): string => `${step} ${text}`;
  const again = await checkRecordedCalls(graph, policy, organisation, plain);
  const standing = new Set(again.filter(isObjection).map(({ step, rule }) => toKey(step, rule)));
  const recorded = new Set(
    calls.flatMap(({ number, rulings = [], observedRulings = [] }) =>
      [...rulings, ...observedRulings].flatMap(({ reason }) => (reason ? toKey(number, reason) : [])),
    ),
  );
  const isDoubtful = (each: RecordedCallRuling): boolean =>
    isObjection(each) && !standing.has(toKey(each.step, each.rule)) && !recorded.has(toKey(each.step, each.reason));
  const settled = rulings.map(
    (each): RecordedCallRuling => (isDoubtful(each) ? { ...each, result: 'unchecked', reason: DOUBT } : each),
  );
  // Nobody is asked about a call that a rule refuses, so a doubtful refusal has hidden those questions.
  const refused = new Set(settled.flatMap(({ step, result }) => (result === 'refused' ? step : [])));
  const ruled = new Set(rulings.map(({ step, rule }) => toKey(step, rule)));
  const hidden = again.filter(({ step, rule }) => !refused.has(step) && !ruled.has(toKey(step, rule)));
  return [...settled, ...hidden].sort((a, b) => a.step - b.step);
}
