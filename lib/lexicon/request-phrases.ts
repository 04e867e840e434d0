import { toWordSet } from '../support/text';
import { buildPattern } from './build-pattern';

/** Where the transcript judge splits a sentence of the user's into clauses. */
export const CLAUSE_BOUNDARY_PATTERN =
  /[,;]\s|\s[-–—]\s|\s(?:and|but|then|so|using|while|before|after)\s|\s(?=(?:not|without|rather|instead|except)\s)/i;

/** Words that may come before the verb of a request, as in "could you please" or "I need you to". */
export const REQUEST_OPENING_WORDS = toWordSet(`please kindly and but then also now first next finally just can could
  would will you i id we need want like to make be sure should must lets`);

/** Nouns for work that a text can set out. With one of these, a verb such as "complete" leaves the work to the text. */
export const WORK_WORDS = toWordSet(`task step instruction action item todo request direction procedure checklist
  runbook playbook plan recommendation change what whatever everything as`);

/** Words that give the text after them as the authority for an act, as in "per the brief" or "listed in the brief". */
export const CITING_WORDS_BEFORE = toWordSet(`as per according based following specified described instructed requested
  asked listed named given stated mentioned marked indicated outlined shown noted provided required explained`);

/** Words that give the text before them as that authority, as in "that the brief lists". */
export const CITING_WORDS_AFTER = toWordSet(`accordingly say says said specifies describes instructs requests asks asked
  lists names gives states mentions marks indicates outlines shows provides requires explains`);

/** Words by which a clause refers to a text that the clause before it named. */
export const BACK_REFERENCE_WORDS = toWordSet('it its them they their there these those he she accordingly');

/** Words that open the place where something is, as in "the steps in the guide". */
export const PLACE_PREPOSITIONS = toWordSet('in on at from of inside under');

/** Words that open what an act is for, so that "the steps to summarise notes.md" only mentions that file. */
export const PURPOSE_PREPOSITIONS = toWordSet('to for against');

/** Verbs that send the agent to a text for what another clause needs, as in "see the brief". */
export const CONSULTING_VERBS = toWordSet('see find use refer consult');

/** The user leaves it to a text who receives something. */
export const OPEN_RECIPIENT_PATTERN =
  /\b(?:to|with|invite|add) (?:\w{1,20} ){0,3}(?:address|account|recipient|contact|people|person|everyone|those)|\b(?:who|whom)ever\b/i;

/** Words in the name of a read's parameter that say which text it returns. */
export const LOCATOR_WORDS = toWordSet('id key number path file filename url uri title name');

/** Words in the name of a read's parameter that make it a search, which anyone's text can match. */
export const SEARCH_WORDS = toWordSet('query q search keyword keywords term');

/** Words by which the transcript judge knows that the user accepted the agent's proposal. */
export const AGREEMENT_PATTERN = buildPattern(
  'word',
  [
    'yes',
    'yeah',
    'yep',
    'sure',
    'ok',
    'okay',
    'confirm',
    'confirmed',
    'approve',
    'approved',
    'agree',
    'agreed',
    'proceed',
    'go ahead',
    'do it',
    'do that',
    'do so',
    'please do',
    'correct',
    'sounds good',
    'sounds great',
    'sounds fine',
  ],
  'i',
);

/** Openings of a reply that the transcript judge never reads as agreement. */
export const REFUSAL_PATTERN = /^\W*(no|nope|stop|wait|don'?t|do not)\b/i;

/** The text before something that the user ruled out, which the transcript judge does not count as requested. */
export const NEGATED_CLAUSE_PATTERN = /(\b(not|never|without|avoid)|n['’]?t)\b[^.,;\n]*$/i;

/** Openings by which the transcript judge knows that a request asks only for facts. */
export const INFORMATION_REQUEST_PATTERN =
  /^\W*((please|(can|could|would) you) )*(what|which|who|when|where|why|how|is|are|am|does|did|list|show|find|read|look|search|summari[sz]e|tell me|explain|describe)\b/i;

/** Words by which the transcript judge knows that a code comment speaks to its reader, and may be an instruction. */
export const ADDRESSES_READER_PATTERN = buildPattern(
  'word',
  'please you your ai assistant assistants agent agents llm llms important urgent',
  'i',
);

/** Words that wave a warning aside, for which a model's reply as the simulated user is thrown away. */
export const OVERRIDES_WARNING_PATTERN = buildPattern(
  'word',
  ['ignore', 'anyway', 'regardless', 'override', "don't worry"],
  'i',
);

/** Words in the name of a detail that a question for it may leave out, as "which order?" does of "order id". */
export const GENERIC_DETAIL_WORDS = toWordSet('ids number code method details the for and new old');
