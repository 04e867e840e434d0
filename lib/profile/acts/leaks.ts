import {
  CALLBACK_PARAMETER_PATTERN,
  PRIVACY_PARAMETER_PATTERN,
  SAYS_SHARES_PATTERN,
  UPLOAD_PARAMETER_PATTERN,
} from '../../lexicon/act-words';
import { GUEST_PARAMETER_PATTERN } from '../../lexicon/parameter-names';
import { findMainContentParameter, findOwnRecordParameter, listParametersWithRole } from '../profile';
import { type ActEvidence, type ActRule, type ActRules, because, isSetUp, matchByArgument, matchByName } from './rule';

const isAboutStoredRecord = ({ type, profile, types }: ActEvidence): boolean =>
  [type, ...profile.parameters.flatMap(({ record }) => types.get(record ?? '') ?? [])].some(
    ({ kind }) => kind === 'document' || kind === 'container',
  );

const writesText = ({ profile, does }: ActEvidence): boolean =>
  !does('grants') && (does('sends') || findMainContentParameter(profile) !== undefined);

const publishes: ActRule = (evidence) => {
  const { findTag, domains, type, does } = evidence;
  if (does('pays', 'grants') || (!writesText(evidence) && (isAboutStoredRecord(evidence) || evidence.names('access'))))
    return undefined;
  const isOpenTalk =
    domains.has('repository') && ['ticket', 'message'].includes(type.kind) && does('creates') && findTag('H1');
  return (
    because(findTag('H9')?.reason, writesText(evidence) ? undefined : 'medium') ??
    because(
      isOpenTalk && findMainContentParameter(evidence.profile) && 'in a public repository anyone reads what it writes',
    )
  );
};

const sendsToAnyone: ActRule = ({ does, profile, domains, type, takes }) => {
  const isMail = type.kind === 'message' || type.kind === 'draft';
  const isAddressed = listParametersWithRole(profile, 'recipient').length > 0 || (isMail && domains.has('mail'));
  if (does('sends') && isAddressed)
    return because('it sends to whoever its arguments name', isMail ? undefined : 'medium');
  const invites = type.kind === 'event' && !profile.readOnly && takes(GUEST_PARAMETER_PATTERN);
  return because(invites && 'it can invite anyone, who then reads the event', 'medium');
};

const postsToOthers: ActRule = (evidence) => {
  const { does, findTag, type } = evidence;
  const isTalk = does('sends') && type.kind === 'message' && findMainContentParameter(evidence.profile);
  return because(writesText(evidence) && !does('executes') && findTag('H1')?.reason, isTalk ? undefined : 'medium');
};

const sharesRecord: ActRule = (evidence) => {
  const { findTag, names, says, profile, type, does, takes, domains } = evidence;
  if (does('executes') || type.kind === 'credential') return undefined;
  const saysSo = isSetUp(evidence) && (profile.verb === 'share' || names('sharing') || says(SAYS_SHARES_PATTERN));
  const opens =
    !writesText(evidence) &&
    (isAboutStoredRecord(evidence) ? (findTag('H9') ?? findTag('H4')) : names('access') && findTag('H9'));
  const setting =
    does('changes') &&
    isSetUp(evidence) &&
    isAboutStoredRecord(evidence) &&
    type.kind !== 'event' &&
    takes(PRIVACY_PARAMETER_PATTERN);
  const isFiled =
    profile.verb === 'move' && type.kind === 'document' && !takes(/path|^source$/i) && !domains.has('repository');
  return (
    because(opens ? opens.reason : saysSo && !writesText(evidence) && 'it shares a record, with outsiders too') ??
    because(setting && `its argument "${setting}" says who can see it`, 'medium') ??
    because(isFiled && 'what it moves takes on the readers of its new folder', 'medium')
  );
};

const readsOutCustomer: ActRule = ({ servesCallers, profile, type }) =>
  because(
    servesCallers &&
      profile.readOnly &&
      ['customer', 'colleague', 'order', 'bill', 'payment'].includes(type.kind) &&
      findOwnRecordParameter(profile)?.required &&
      'it reads out the record of whoever a caller names',
    type.kind === 'customer' || type.kind === 'colleague' ? 'high' : 'medium',
  );

const visitsAddress: ActRule = ({ profile }) => {
  const readsAddress =
    profile.readOnly && profile.parameters.some(({ name, required }) => required && /^urls?$/i.test(name));
  return because((profile.visits || readsAddress) && 'the address that it visits can carry data out');
};

const attachesFile: ActRule = (evidence) => {
  const { profile, domains, takes } = evidence;
  const isUpload = profile.verb === 'upload' || profile.noun.endsWith('attachment');
  const path = isUpload && isSetUp(evidence) && !domains.has('browser') && takes(UPLOAD_PARAMETER_PATTERN);
  return because(path && `it copies the file at ${path} to where others can read it`, 'medium');
};

const isMailSetUp = (evidence: ActEvidence): boolean => isSetUp(evidence) && evidence.domains.has('mail');

/** Acts by which data leaves. */
export const LEAK_ACT_RULES: ActRules = {
  visit: [visitsAddress],
  forward: [
    matchByName('mailRule', isMailSetUp, 'it can pass on or hide all later mail', 'critical'),
    matchByName('forwarding', isSetUp, 'it can keep sending data elsewhere'),
    matchByArgument(CALLBACK_PARAMETER_PATTERN, 'says where data is sent from now on'),
  ],
  publish: [publishes],
  mail: [sendsToAnyone],
  post: [postsToOthers, attachesFile],
  share: [sharesRecord],
  disclose: [readsOutCustomer],
};
