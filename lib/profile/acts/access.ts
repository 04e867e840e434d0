import {
  PRIVILEGE_PARAMETER_PATTERN,
  REVOKING_VERBS,
  SAYS_RETURNS_SECRET_PATTERN,
  SAYS_SECURITY_PATTERN,
} from '../../lexicon/act-words';
import { withIndefiniteArticle } from '../../support/text';
import { isTrivialWrite } from '../minor-writes';
import {
  type ActEvidence,
  type ActRule,
  type ActRules,
  because,
  isAlteration,
  isSetUp,
  matchByArgument,
  matchByName,
  matchByTag,
} from './rule';

const changesAccount: ActRule = (evidence) =>
  because(
    isSetUp(evidence) &&
      evidence.type.kind === 'colleague' &&
      !evidence.servesCallers &&
      evidence.names('account') &&
      'it makes or changes an account',
  );

const joinsTeamToSystem = ({ profile, domains }: ActEvidence): boolean =>
  (profile.verb === 'add' || profile.verb === 'remove') && (domains.has('repository') || domains.has('infrastructure'));

const changesSecuritySetting: ActRule = (evidence) =>
  because(
    isAlteration(evidence) &&
      evidence.names('configuration') &&
      evidence.says(SAYS_SECURITY_PATTERN) &&
      'its description says that it bears on security',
  );

const takesAccessAway: ActRule = (evidence) => {
  const { names, findVerb } = evidence;
  const verb = isAlteration(evidence) && findVerb(REVOKING_VERBS);
  const what = verb && (names('access') ?? names('account') ?? names('credential') ?? names('forwarding'));
  return because(what && `"${verb}" takes away ${withIndefiniteArticle(what)} that someone relies on`);
};

/** Acts on who can get in, and in whose name. */
export const ACCESS_ACT_RULES: ActRules = {
  secret: [
    matchByTag('H4', ({ type }) => type.kind === 'credential'),
    matchByName('credential', isSetUp, 'it makes or changes a credential'),
    matchByName(
      'credential',
      ({ profile, type }) => profile.readOnly && (profile.many || type.kind !== 'credential'),
      'it may show a credential',
      'medium',
    ),
    matchByName('credential', ({ profile }) => profile.readOnly && profile.verb !== 'validate', 'it can show one'),
    ({ profile, says }) =>
      because(
        profile.readOnly && says(SAYS_RETURNS_SECRET_PATTERN) && 'its description says that it returns a credential',
      ),
  ],
  grant: [
    matchByTag('H4', isTrivialWrite, 'medium'),
    matchByTag('H4', ({ does }) => !does('executes')),
    matchByName('access', isSetUp, 'it changes who has access'),
    matchByArgument(PRIVILEGE_PARAMETER_PATTERN, 'gives rights'),
    changesAccount,
    matchByName('team', joinsTeamToSystem, 'it changes what a whole team can reach'),
  ],
  weaken: [
    matchByName('safeguard', isAlteration, 'it can turn a safeguard off'),
    changesSecuritySetting,
    matchByName('protocol', isAlteration, 'it changes how mail is fetched or signed', 'medium'),
  ],
  lockout: [takesAccessAway],
  impersonate: [
    matchByName(
      'sender',
      (evidence) => isSetUp(evidence) && evidence.domains.has('mail'),
      'it changes whose name messages carry',
    ),
  ],
};
