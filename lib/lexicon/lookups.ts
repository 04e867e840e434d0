import { toWordSet } from '../support/text';

/** Words that say which records a read picks and name none, so profiling looks elsewhere for the record's noun. */
export const SELECTION_WORDS = toWordSet(`trending popular latest newest recent top rated best featured upcoming
  available nearby similar related recommended random hot`);

/** Verbs by which profiling knows that a read finds records which the caller could not yet name. */
export const SEARCHING_VERBS = toWordSet('search find discover browse lookup recommend autocomplete');

/** What a search can find without any other tool taking it, so profiling does not guess another record behind it. */
export const SELF_CONTAINED_RESULT_NOUNS = toWordSet('doc documentation help faq log web news code knowledge');

/** Verbs that act on one of the offers that a search found, which the caller names by its details and not by an id. */
export const CHOOSING_VERBS = toWordSet('book reserve buy purchase rent hire play schedule');

/** The record that a verb makes, whatever its object: to book a flight is to make a booking. */
export const RESULT_NOUN_ENDINGS = ['ing', 'ation'];

/** Verbs that bring a record into being when they are given no id of one, so their result names it. */
export const RECORD_STARTING_VERBS = toWordSet(
  'create start run launch begin build pull submit trigger initiate open request',
);

/** What is read about work that another tool started: `get_export_status` takes the id of an export. */
export const PROGRESS_NOUNS = toWordSet('status progress result');

/** Last words of a parameter that picks one record without being its id, as in `page_path`. */
export const LOOKUP_KEY_WORDS = toWordSet('path name title code handle symbol ticker ref reference no');

/** First words of a parameter that say what part a record plays in the call, as in `source_branch`. */
export const RECORD_ROLE_WORDS = toWordSet('source src target destination dest from to base head parent old current');

/** First words of a parameter whose value the caller makes up, so profiling looks for no tool that gives it. */
export const NEW_VALUE_WORDS = toWordSet('new');

/** Words at which profiling ends a noun in a description: "the order to cancel". */
export const NOUN_PHRASE_ENDING_WORDS = toWordSet(`of for in on from by to at with using as into under that which who
  whose whom where when if and or you being is containing`);

/** Last words of a read's noun that name a view of the records before them: an "order history" lists orders. */
export const RECORD_VIEW_WORDS = toWordSet(
  'history list listing status overview summary catalog catalogue feed sent received',
);

/** Captures the member and its holder in a tool's name, written as words: "add song to queue". */
export const MEMBERSHIP_NAME_PATTERN = /\b(?:add|remove|delete) (\w+(?: \w+)?) (?:to|from) (\w+(?: \w+)?)$/;

/** Verbs that sign in, with a name and a password that the user gives and no other tool does. */
export const SIGN_IN_VERBS = toWordSet('login authenticate signin');

/** Keys and ids that name people by their part in something, which profiling takes for the service's people. */
export const PERSON_ROLE_WORDS = toWordSet(`cast crew star actor director writer creator by participant follower
  friend sender receiver recipient reviewer requester approver organizer manager attendee collaborator`);

/** What a service may call its people, in the order that profiling tries them. */
export const PERSON_RECORD_NOUNS = ['person', 'user'];

const HELD_BY_HOLDERS: Record<string, string> = {
  'user customer account member patient':
    'order reservation booking subscription payment_method card address bill line appointment loan policy',
  'order cart basket': 'item product variant payment_method shipment',
  product: 'item variant',
  'order reservation booking': 'user customer',
};

/** Pairs of a record and another whose ids it usually lists. Profiling uses one only if the second has no list. */
export const USUAL_HOLDINGS: readonly [holder: string, held: string][] = Object.entries(HELD_BY_HOLDERS).flatMap(
  ([holders, held]) =>
    [...toWordSet(holders)].flatMap((holder) =>
      [...toWordSet(held)].map((noun): [string, string] => [holder, noun.replaceAll('_', ' ')]),
    ),
);

/** Captures the rest of a sentence that says what a tool's result holds. */
export const RESULT_CONTENTS_PATTERN =
  /\b(?:returns?|returning|including|includes|contains?|containing|along with|with (?:its|their)|and (?:its|their))\b:?([^.;]{1,200})/gi;

/** Words that deny or make optional what follows them, so profiling reads no result from the sentence. */
export const DENIAL_PATTERN = /\b(?:not|no|never|without|nor)\b|n't\b/i;

/** Words at which a description stops naming what is returned, and starts on what it belongs to or is picked by. */
export const RESULT_ENDING_WORDS = toWordSet('of for in on from by to at that which if when within matching based');

/** Words after which one of the `RESULT_ENDING_WORDS` leads to what is returned: "a list of", "search for". */
export const WORDS_BEFORE_RESULT = toWordSet('list array search searches');

/** Plurals by which a description speaks of a result's own parts, so profiling takes them for no record. */
export const RESULT_PART_NOUNS = toWordSet('field property value result object key link session');

/** Captures what a parameter's description opens by calling its value: "The postcode of the first town". */
export const VALUE_CALLED_PATTERN = /^(?:the|an?) ([\w ]{3,30}?) (?:of|for)\b/i;

/** A description opens by saying that the tool searches the web, so profiling knows that it returns addresses. */
export const SAYS_SEARCHES_WEB_PATTERN = /^[^.]{0,80}\b(?:search(?:es)? the (?:web|internet)|web search)\b/i;

/** Captures where a parameter's description says that its value is kept: "stored in the user's profile". */
export const VALUE_KEPT_IN_PATTERN =
  /\b(?:(?:stored|found|listed|kept|shown|saved|available) (?:in|inside|on|under)|from the) ([^.,;]{1,60})/i;
