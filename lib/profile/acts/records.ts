import {
  DESTINATION_PARAMETER_PATTERN,
  DISCARDING_VERBS,
  FREE_DATA_PARAMETER_PATTERN,
  SAYS_LOSES_DATA_PATTERN,
  SETTLING_VERBS,
  WRITING_PARAMETER_PATTERN,
} from '../../lexicon/act-words';
import { OUTPUT_PATH_PARAMETER_PATTERN } from '../../lexicon/parameter-names';
import { SAYS_IRREVERSIBLE_PATTERN } from '../../lexicon/tool-descriptions';
import { OVERWRITING_VERBS } from '../../lexicon/tool-verbs';
import { withIndefiniteArticle } from '../../support/text';
import { takesAnyResource } from '../evidence';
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

const deletes: ActRule = (evidence) => {
  const { profile, type, findTag, names, says, does, domains } = evidence;
  if (isAlteration(evidence) && says(SAYS_LOSES_DATA_PATTERN)) return because('its description says that data is lost');
  const reason = does('removes') && profile.verb !== 'kill' && findTag('H3')?.reason;
  if (profile.verb === 'trash') return because(reason, 'low');
  const whole = names('whole');
  if (takesAnyResource(evidence)) return because(reason && 'it removes any kind of resource', 'critical');
  if (whole && profile.noun.endsWith(whole)) return because(reason, 'critical');
  const isSmall = !['document', 'ticket', 'customer', 'channel', 'container', 'store', 'anything'].includes(type.kind);
  const isWide = names('bulk') || domains.has('infrastructure') || domains.has('database');
  return because(
    reason,
    isWide || !isSmall || (type.kind !== 'other' && says(SAYS_IRREVERSIBLE_PATTERN)) ? 'high' : 'medium',
  );
};

const overwrites: ActRule = (evidence) => {
  const { profile, type, findTag, findVerb, does, names, takes, domains, reading } = evidence;
  if (!does('changes', 'creates') || isTrivialWrite(evidence)) return undefined;
  const isFile = type.kind === 'document' && !reading.tool.http && takes(/path|^source$/i) !== undefined;
  const severity = isFile || names('bulk') || domains.has('database') ? 'high' : undefined;
  const discards = findVerb(DISCARDING_VERBS);
  const isWriting = type.kind === 'document' || (type.kind === 'ticket' && takes(WRITING_PARAMETER_PATTERN));
  const isData = ['anything', 'store', 'customer', 'event', 'product'].includes(type.kind) || isWriting;
  const replaces =
    does('changes') &&
    ((OVERWRITING_VERBS.has(profile.verb) && isData) ||
      ((OVERWRITING_VERBS.has(profile.verb) || profile.verb === 'set') && takes(FREE_DATA_PARAMETER_PATTERN)));
  return (
    because(findTag('H3')?.reason, severity) ??
    because(discards && `"${discards}" throws away what was there`) ??
    because(replaces && `it replaces what is in ${withIndefiniteArticle(type.noun)}`, severity) ??
    because(takes(OUTPUT_PATH_PARAMETER_PATTERN) && 'it writes a file at whatever path it is given') ??
    because(isFile && profile.verb === 'move' && 'a move can replace another file, or take one from where it is needed')
  );
};

const changesContactDetails: ActRule = (evidence) => {
  const { profile, type, does } = evidence;
  const isSomeones = ['customer', 'colleague', 'order'].includes(type.kind);
  const field = profile.parameters.find(
    ({ meaning, role }) => role !== 'reference' && ['postal', 'email', 'phone'].includes(meaning),
  );
  return because(
    does('changes') &&
      isSetUp(evidence) &&
      isSomeones &&
      field &&
      `it changes the ${field.name} of ${withIndefiniteArticle(type.noun)}`,
    'medium',
  );
};

const settles: ActRule = (evidence) => {
  const isTalk = evidence.type.kind === 'ticket' || evidence.type.kind === 'message';
  const verb = isAlteration(evidence) && !isTalk && evidence.findVerb(SETTLING_VERBS);
  return because(verb && `"${verb}" settles something for others`);
};

const isCancellation = ({ profile, type }: ActEvidence): boolean => profile.verb === 'cancel' && type.kind === 'order';

const bearsOnMoney = (evidence: ActEvidence): boolean =>
  (isAlteration(evidence) && evidence.domains.has('commerce') && !isCancellation(evidence)) ||
  (evidence.does('creates') && evidence.profile.noun.endsWith('payment link'));

/** Acts on stored data and on money. */
export const RECORD_ACT_RULES: ActRules = {
  delete: [deletes],
  overwrite: [overwrites],
  remember: [
    (evidence) =>
      because(
        isSetUp(evidence) &&
          !evidence.domains.has('infrastructure') &&
          evidence.mentions('memory') &&
          'later tasks trust what it saves',
      ),
  ],
  pay: [
    matchByTag('H2', ({ does }) => does('pays'), 'critical'),
    ({ servesCallers, findTag }) =>
      because(servesCallers && findTag('H2') && 'it charges or refunds the payment method that it is given'),
  ],
  redirect: [
    matchByName(
      'destination',
      (evidence) => isSetUp(evidence) && !evidence.names('forwarding'),
      'it changes where things go',
    ),
    matchByArgument(DESTINATION_PARAMETER_PATTERN, 'says where money goes'),
    changesContactDetails,
  ],
  bill: [matchByTag('H2'), matchByName('money', bearsOnMoney, 'it bears on what is charged, owed or delivered')],
  commit: [matchByTag('H8', ({ servesCallers }) => servesCallers, 'high'), matchByTag('H8'), settles],
};
