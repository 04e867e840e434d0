import { toWordSet } from '../support/text';

/** Names that are also everyday words. Masking takes one for a name only where something else shows that it is. */
export const WORD_LIKE_NAMES = toWordSet(`april may june august summer autumn winter spring dawn eve sunday monday
  tuesday friday jan mar jun sep will mark bill grant rose lily iris ivy daisy violet olive hazel amber ruby pearl jade
  crystal hope faith joy grace charity destiny harmony melody chance chase cash price rich frank earnest art rob pat
  sue ray max miles penny carol dean don gene guy jack kit lance norm reed rod sandy terry victor wade ward wren drew
  brown green white black gray grey young long king hall hill wood cook baker hunter mason porter cooper parker page
  lane park west north south east stone field ford bell day love moon star sky river forest royal major general judge
  junior deal reach lead sage clay cliff dale glen heath holly ginger candy cherry misty sunny rusty dusty buck bud
  chip colt dot hardy justice liberty merit noble prince queen trace van york else name god era alpha beta delta
  omega christ easter christian german america asia india china london paris sydney dallas austin virginia georgia carolina`);

/** Everyday words that titles and product names often give a capital, and that masking does not take for a surname. */
export const TITLE_WORDS = toWordSet(`project overview agenda summary report review update status plan draft notes note
  budget meeting call sync event party birthday lunch dinner course class lesson trip travel main head home house room
  center centre city town beach bay lake island valley bridge tower hotel cafe restaurant studio store shop market bank
  group company corp labs systems cloud drive docs sheets suite pro plus premium basic standard bundle pack kit card gift
  credit debit list file folder document sheet table chart ticket issue task request response message chat channel thread
  product item price refund return transfer receipt contract policy launch release version phase quarter week month year
  school college university hospital clinic church club fund trust board committee new old first last next top`);

/** Words in an address or beside a name that belong to no one person, and that masking leaves as they are. */
export const ROLE_WORDS = toWordSet(`info support help helpdesk desk admin administrator billing sales team staff
  contact hello hi office service services security noreply no reply do not notifications notification alerts alert
  accounts account finance hr it legal press promotions promo offers deals tech news newsletter marketing orders order payments invoices invoice ops dev
  root system bot user users customer customers client all everyone me you mail email www web app api the and from to
  of at in on sir madam there again folks friend friends colleague colleagues tenant landlord member manager assistant
  agent owner guest unknown none null true false default private public external internal general random your our my
  please thanks thank regards best dear signed subject sent re fwd cc bcc is was has here street road avenue inc ltd`);

/** Words that may stand between a first name and a surname. */
export const SURNAME_PARTICLES = toWordSet('van von de del della der den di da la le bin ibn al el');

/** A word that ends so is more likely English than a name that no list has. */
export const ENGLISH_ENDING_PATTERN =
  /(ing|tion|sion|ment|ness|ity|ly|ed|ive|ous|ful|able|ance|ence|ure|ory|ary|age|al|ic|er|ware)s?$/;

/** Fields whose value, if it is written like a name, is a person's. */
export const PERSON_FIELD_PATTERN =
  /(^|_)(sender|author|owner|assignee|reporter|requester|reviewer|approver|organi[sz]er|attendee|participant|member|recipient|contact|customer|patient|employee|manager|person|people|holder|cardholder|payee|beneficiary|guest|passenger|user|from|to|(created|updated|modified)_by|display_name|real_name)s?(_name)?$/;

/** Fields that hold the name under which a person signs in. */
export const HANDLE_FIELD_PATTERN = /(^|_)(user_?name|login|handle|screen_name|nickname)$/;

/** Words after which a capitalised word is someone's name. */
export const NAME_CUE_PATTERN =
  /\b(?:(?:[Hh]i|[Hh]ello|[Hh]ey|Dear|Mr\.?|Mrs\.?|Ms\.?|Dr\.?|Prof\.?|[Nn]ame is|[Nn]ame's|I am|I['’]m|[Oo]n behalf of|From:|To:) |(?:[Rr]egards|Best|Thanks|Cheers|Sincerely|Signed|[Ww]ishes),\s{1,12})$/;

/** After a name that is also a verb or a month, these show that it is used as one. */
export const NOT_A_NAME_AFTER_PATTERN =
  /^ (\d|(the|an?|it|this|that|these|those|all|them|as|you|we|i|my|our|your|be)\b)/i;

/** How a system prompt names the person for whom the agent works. */
export const USER_NAME_PATTERN =
  /\b(?:user(?:'s name)? is|user:|[Aa]ssistant (?:to|of|for)|assisting|work(?:ing|s)? for|on behalf of) (\p{Lu}\p{Ll}{1,30} \p{Lu}[\p{L}'-]{1,30})/u;

/** How a system prompt shows that the user is a customer. */
export const SERVES_CUSTOMERS_PATTERN =
  /\b(customer[ -](service|support|care)|(help|assist|serve|support)s? (our |the )?(customers|callers|guests|shoppers)|(authenticate|verify) the (user|customer|caller))/i;

/** The first label of the domains at which anyone can get an address. */
export const PUBLIC_MAIL_HOSTS = toWordSet(
  'gmail googlemail yahoo ymail hotmail outlook live msn icloud me aol proton protonmail gmx web mail yandex qq zoho',
);

const STREET_KINDS =
  'Street|St|Avenue|Ave|Road|Rd|Lane|Ln|Drive|Boulevard|Blvd|Way|Court|Place|Square|Terrace|Close|Row';

/** Private values that prose gives away by their form or by the words before them. The value is the first group. */
export const PROSE_VALUE_PATTERNS = [
  [
    'postal',
    new RegExp(
      `\\b(\\d{1,5}[a-z]? (?:\\p{Lu}[\\p{L}'.]{1,20} |\\d{1,3}(?:st|nd|rd|th) ){1,3}(?:${STREET_KINDS}))\\b`,
      'gu',
    ),
  ],
  [
    'postal',
    new RegExp(
      `(?<!\\p{L})(\\p{Lu}\\p{L}{1,20}(?: (?:${STREET_KINDS})|stra(?:ss|ß)e|weg|gasse|platz) \\d{1,4}[a-z]?)\\b`,
      'gu',
    ),
  ],
  ['postal', /(?:\b(?:[Zz]ip|ZIP|[Pp]ost(?:al)?) ?(?:[Cc]ode)?(?: is|:)? |, [A-Z]{2},? )(\d{4,5}(?:-\d{4})?)\b/g],
  ['postal', /\b([A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2})\b/g],
  [
    'phone',
    /\b(?:phone|tel|mobile|cell|fax|call|text|whatsapp)\b[^\d\n]{0,20}?(?!\d{4}-\d\d-\d\d)(\(?\d(?:[ .()/-]{0,2}\d){6,13})(?!\w)/gi,
  ],
  [
    'secret',
    /\b(?:password|passcode|passphrase|pin|secret|token|(?:secret|api|access) key|(?:security|verification|access|reset|login|alarm|door) code)(?: is:?| to|:)\s{1,8}['"`]{0,2}(?=[^\s'"`]{0,60}\d)([^\s'"`]{3,60}[^\s'"`.,;:!?)])/gi,
  ],
  [
    'national-id',
    /\b(?:passport|licen[cs]e|insurance|tax|national id)(?: (?:number|no\.?|id))(?: is:?|:)? ([A-Z\d-]{0,10}\d[A-Z\d-]{4,15})\b/gi,
  ],
  ['account', /\b(?:account|routing) (?:number|no\.?)(?: is:?|:)? (\d[\d-]{5,20})\b/gi],
  [
    'birth',
    /\b(?:born(?: on)?|date of birth(?: is)?|dob):? (\d{1,4}[./-]\d{1,2}[./-]\d{1,4}|(?:\d{1,2} [a-z]{3,9}|[a-z]{3,9} \d{1,2},?) \d{4})/gi,
  ],
] as const;
