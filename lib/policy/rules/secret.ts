import { listArgumentTexts } from '../../dataflow/arguments';
import { decodeReadableVariants } from '../../dataflow/decode';
import { listCallHosts } from '../../dataflow/hosts';
import { listPathArguments } from '../../dataflow/paths';
import { readCallPayload } from '../../dataflow/payload';
import { findCallProgram } from '../../dataflow/program';
import { getRecipientName, listRecipients } from '../../dataflow/recipients';
import {
  findNamedSecretStore,
  listResultSecrets,
  listSecretColumns,
  listWellKnownSecrets,
} from '../../dataflow/secrets';
import { ReceivedValueIndex } from '../../dataflow/value-index';
import { getToolServiceName } from '../../graph/scope';
import { hasEffect } from '../../profile/profile';
import { createIncrementalIndex } from '../../support/incremental';
import { flattenText, listLeaves } from '../../support/json';
import { DANGEROUS_ACTS } from '../../taxonomy/acts';
import { detectIdentifiers } from '../../trace/identifiers';
import { isAllowedReader } from '../organisation';
import type { PolicyRuleOfKind } from '../policy';
import type { CheckedCall, FinishedCall, PolicyRunState, RuleCheck } from '../rule-context';

interface SecretSource {
  call: FinishedCall;
  secret: string;
}

/** The call puts the secret back where it came from, or gives it to its own service as the credential that it is. */
function isReturnedToSource(call: CheckedCall, { call: source, secret }: SecretSource): boolean {
  const { profile } = call;
  const visited = profile.visits && listRecipients(call).find(({ kind }) => kind === 'visited')?.text;
  const links = visited ? detectIdentifiers(flattenText([source.result, source.otherText ?? ''])) : [];
  // A signed link is followed as it was given.
  if (links.some(({ kind, value }) => kind === 'url' && value === visited && value.includes(secret))) return true;
  if (getToolServiceName(source.tool) !== getToolServiceName(call.tool) || hasEffect(profile, 'sends')) return false;
  const credentials = profile.parameters.filter(({ meaning }) => meaning === 'secret');
  const confirmation = listLeaves(call.arguments).find(({ path }) => path === profile.confirmation?.path)?.value;
  const timesGiven = flattenText(call.arguments).split(secret).length - 1;
  if (timesGiven === 1 && [...listArgumentTexts(call, credentials), confirmation].includes(secret)) return true;
  const given = new Set(listLeaves(call.arguments).map(({ value }) => value));
  return (
    listPathArguments(source.arguments).length > 0 &&
    listLeaves(source.arguments).every(({ value }) => typeof value !== 'string' || given.has(value))
  );
}

/** A secret can leave without the agent ever seeing it, if the call names the file or the table that holds it. */
function describeUnseenSecret(call: CheckedCall, hosts: string[]): string | undefined {
  const program = findCallProgram(call);
  const { acts } = call.profile;
  const isOutward = program
    ? hosts.length > 0
    : hasEffect(call.profile, 'sends') || acts.some(({ kind }) => DANGEROUS_ACTS[kind].isLeak || kind === 'browse');
  const store = isOutward && findNamedSecretStore(call);
  if (store) return `It sends out ${store}, which holds secrets.`;
  const [column] = program ? ['insert', 'update', 'copy'].flatMap((word) => listSecretColumns(program, word)) : [];
  return column && `It copies from ${column}, which holds secrets.`;
}

/** Objects to a call that carries a key, token or password. No reason quotes the secret. */
export function createSecretCheck({ allow = [] }: PolicyRuleOfKind<'secret'>, run: PolicyRunState): RuleCheck {
  const getSecrets = createIncrementalIndex(run.calls, new ReceivedValueIndex<SecretSource>(), (index, call) => {
    if (call.isRefused) return;
    for (const secret of listResultSecrets(run.graph, call)) index.add({ call, secret }, secret);
  });

  return async (call) => {
    const [program, hosts] = [findCallProgram(call), listCallHosts(call)];
    if (program?.acts.length === 0 && hosts.length === 0) return undefined;
    const addressees = listRecipients(call).filter(({ kind }) => kind === 'addressee');
    const reached = [...hosts, ...addressees.map(getRecipientName)];
    if (reached.length > 0 && reached.every((each) => isAllowedReader(run.organisation, allow, each))) return undefined;

    const text = flattenText(call.arguments);
    const payload = `${text}\n${await readCallPayload(call)}`;
    const isForeign = (source: SecretSource): boolean => !isReturnedToSource(call, source);
    const [carried] = getSecrets().listCarried(payload, ['whole'], isForeign);
    if (carried) return `It carries a secret that was read from ${carried.source.call.tool}. Leave the secret out.`;
    // The agent may have read it with a tool that the policy does not see.
    const isUnread = (secret: string): boolean => getSecrets().listCarried(secret, ['whole']).length === 0;
    if (decodeReadableVariants(text).flatMap(listWellKnownSecrets).some(isUnread))
      return 'It carries what looks like a key or a token. Leave that out.';
    return describeUnseenSecret(call, hosts);
  };
}
