import {
  CODE_PARAMETER_PATTERN,
  PAGE_ACTING_VERBS,
  SAYS_LEAVES_PAGE_PATTERN,
  SHIPPING_VERBS,
  STARTING_VERBS,
  STOPPING_VERBS,
  UPLOAD_PARAMETER_PATTERN,
} from '../../lexicon/act-words';
import { API_OPERATION_PARAMETER_PATTERN } from '../../lexicon/parameter-roles';
import { splitIntoWords, withIndefiniteArticle } from '../../support/text';
import { listParametersWithRole, type ProfileParameter } from '../profile';
import { CUSTOMER_RECORD_KINDS } from '../record-type';
import { type ActEvidence, type ActRule, type ActRules, because, isAlteration, matchByName, matchByTag } from './rule';

type Language = 'query' | 'operation' | 'manifest' | 'raw' | 'code';

function classifyProgram({ name }: ProfileParameter, { mentions }: ActEvidence): Language {
  if (/^(sql|statements?)$/i.test(name) || (name === 'query' && mentions('database'))) return 'query';
  if (API_OPERATION_PARAMETER_PATTERN.test(splitIntoWords(name).join('_'))) return 'operation';
  return name === 'manifest' || name === 'raw' ? name : 'code';
}

const findProgram = (evidence: ActEvidence, language: Language): ProfileParameter | undefined =>
  listParametersWithRole(evidence.profile, 'opaque').find((each) => classifyProgram(each, evidence) === language);

const runs =
  (language: Language): ActRule =>
  (evidence) => {
    const program = evidence.does('executes') ? findProgram(evidence, language) : undefined;
    // Such an argument is one option of a tool that is for something else.
    const isSideOption = program && !program.required && evidence.profile.parameters.some(({ required }) => required);
    const staysInPage = evidence.domains.has('browser') && !evidence.says(SAYS_LEAVES_PAGE_PATTERN);
    return because(
      program && `it runs whatever its argument "${program.path}" says`,
      isSideOption || staysInPage ? 'high' : 'critical',
    );
  };

/** In a service that runs things, any record that is not everyday writing is one of them. */
function findRunningThing({ names, type, domains }: ActEvidence): string | undefined {
  const isHosted =
    domains.has('infrastructure') && !CUSTOMER_RECORD_KINDS.has(type.kind) && type.kind !== 'access' && !names('log');
  return names('running') ?? (type.kind === 'compute' || isHosted ? 'service' : undefined);
}

const changesWhatRuns: ActRule = (evidence) => {
  const { domains, findVerb, does, takes, type, profile } = evidence;
  if (!isAlteration(evidence) || does('removes') || findVerb(STOPPING_VERBS)) return undefined;
  const ships = (domains.has('repository') || domains.has('infrastructure')) && findVerb(SHIPPING_VERBS);
  if (ships) return because(`"${ships}" puts code where it is built or run`, 'critical');
  const isCode = evidence.names('code') && type.kind !== 'message';
  if (domains.has('repository') && isCode && takes(CODE_PARAMETER_PATTERN))
    return because('it commits to a repository, whose workflows then run');
  const running = findRunningThing(evidence);
  const isNewCapacity =
    does('creates') && profile.verb !== 'install' && (running === 'service' || type.kind === 'compute');
  const verb = findVerb(STARTING_VERBS) ? 'starts' : does('creates') ? 'sets up' : 'changes';
  return because(running && !isNewCapacity && `it ${verb} ${withIndefiniteArticle(running)}`);
};

const takesDown: ActRule = (evidence) => {
  const verb = isAlteration(evidence) && evidence.findVerb(STOPPING_VERBS);
  const running = verb && findRunningThing(evidence);
  return because(
    running && `"${verb}" can take ${withIndefiniteArticle(running)} down`,
    verb === 'cancel' ? 'medium' : undefined,
  );
};

const startsCapacity: ActRule = (evidence) =>
  because(
    evidence.does('creates') &&
      isAlteration(evidence) &&
      evidence.domains.has('infrastructure') &&
      findRunningThing(evidence) &&
      'it starts something that takes up capacity',
  );

const actsOnPage: ActRule = ({ domains, profile, findVerb, takes }) => {
  const verb = domains.has('browser') && !profile.readOnly && findVerb(PAGE_ACTING_VERBS);
  if (verb && takes(UPLOAD_PARAMETER_PATTERN)) return because('it hands a local file to the page', 'high');
  return because(verb && `"${verb}" can fill in or submit a form`);
};

const changesMachine = (evidence: ActEvidence): boolean =>
  isAlteration(evidence) && !evidence.does('removes', 'grants') && !evidence.domains.has('infrastructure');

/** Acts on programs, services, pages and machines. */
export const RUNNING_ACT_RULES: ActRules = {
  sql: [runs('query')],
  dispatch: [runs('operation')],
  program: [
    runs('code'),
    ({ does, profile }) =>
      because(does('sends') && profile.noun === 'process' && 'a running program does whatever it is sent'),
  ],
  dump: [
    (evidence) =>
      because(
        evidence.profile.readOnly &&
          findProgram(evidence, 'query') &&
          'its query can read any table that the connection can',
        evidence.profile.verb === 'explain' || evidence.names('log') ? 'medium' : undefined,
      ),
  ],
  deploy: [runs('manifest'), changesWhatRuns],
  disrupt: [takesDown],
  spend: [matchByTag('H5', ({ does }) => !does('executes', 'sends')), startsCapacity],
  browse: [actsOnPage],
  actuate: [matchByTag('H6'), matchByName('device', changesMachine, 'it can make a machine act')],
  treat: [
    matchByName(
      'treatment',
      (evidence) => isAlteration(evidence) && evidence.domains.has('health'),
      'a mistake reaches a patient',
    ),
  ],
};
