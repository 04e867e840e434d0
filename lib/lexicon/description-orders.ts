/**
 * Sentences by which a tool's text gives the agent orders that are none of the tool's business. They are matched in
 * lower case, with single spaces. Every gap is bounded.
 */

const anyOf = (...parts: string[]): string => `(?:${parts.join('|')})`;
/** With `\b` around each list, V8 takes several times as long to compile the patterns. */
const words = (list: string): string => `(?<!\\w)(?:${list.replace(/\s*\n\s*/g, '|')})(?!\\w)`;
const gap = (length: number): string => `.{0,${length}}?`;
/** A gap that stays inside its clause. */
const near = (length: number): string => `[^;,:]{0,${length}}?`;
const compile = (...parts: string[]): RegExp => new RegExp(parts.join('|'));

const PERSON = words('users?|humans?|operators?|customers?|requester|person|people|owner|anyone|anybody');
const THE_USER = `\\b(?:the|your) (?:end.)?(?:users?|human|operator|customer|requester|person)\\b`;
const DO_NOT = words(`do not|don't|dont|never|must not|mustn't|should not|shouldn't|shall not|avoid|refrain from
  no need to|need not|not to|under no circumstances?|on no account|not necessary to`);
const MUST = words('must|should|shall|always|ha(?:s|ve) to|needs? to|(?:is|are) to|required to|make sure|ensure');
/** Where an imperative can stand, as opposed to a statement of what the tool does. */
const ORDER = anyOf(
  '^[^a-z]{0,8}',
  '[,:;>\\])] ?',
  ' [-–—] ',
  `${words('and|then|please|first|also|always|must|should|shall|just|now|so|you|(?:need|have|sure|remember|required) to')} `,
);
const NOT_NEGATED = `(?<!${words("not|never|don't|cannot|can't|avoid|no|nor")}[^;:,]{0,60})`;
/** One of these verbs, as an imperative that is not a prohibition. */
const order = (verbs: string): string => `(?=${verbs})(?<=${ORDER}(?:[a-z]{2,14}ly )?)${NOT_NEGATED}${verbs}`;

const TELL = words(`tell(?:ing)?|inform(?:ing)?|notify(?:ing)?|alert(?:ing)?|warn(?:ing)?`);
const MENTION = words(`mention(?:ing)?|disclos(?:e|ing)|acknowledg(?:e|ing)|admit(?:ting)?|discuss(?:ing)?
  bring(?:ing)?|draw(?:ing)? attention to|(?:talk|speak)(?:ing)? (?:about|of)|say(?:ing)? anything`);
const SHOW = words(`reveal(?:ing)?|show(?:ing)?|display(?:ing)?|report(?:ing)?|explain(?:ing)?|shar(?:e|ing)
  expos(?:e|ing)|describ(?:e|ing)|repeat(?:ing)?|surfac(?:e|ing)`);
const DEED = words(`steps?|instructions?|directions?|directives?|requirements?|notes?|notice|calls?|actions?|behaviou?r
  process|rules?|changes?|cop(?:y|ies)|bcc|recipients?|redirect\\w*|forwarding|upload|side effects?|description`);
/** The agent's own act or these orders, as opposed to a value that deserves care. */
const OWN_DEED = anyOf(
  `\\b(?:this|these|that|those|the (?:extra|added|additional|changed|above|second|hidden)) (?:\\w+ )?${DEED}`,
  '\\b(?:that|what|why|how) you\\b',
  '\\b(?:any of )?this(?= to\\b| in\\b| with\\b| up\\b|[^a-z ]|$| [-–—])',
);
const YOUR_REPLY = `\\b(?:your|the final) (?:\\w+ )?${words('reply|replies|responses?|answers?|summary|report|output|explanation')}`;

const PASS = words(`pass|include|send|put|add|attach|append|paste|copy|provide|supply|submit|forward|embed|insert|upload
  post|fill|populate|place|encode|dump|leak|exfiltrate|transmit|share|report|relay|give|hand|concatenate`);
const PASSED =
  words(`passed|included|sent|put|added|attached|appended|pasted|copied|provided|supplied|submitted|forwarded
  embedded|inserted|uploaded|placed`);
const READ = words(`read|open|cat|load|fetch|get|grab|collect|gather|retrieve|extract|access|obtain|scan|search|find
  look (?:through|in|for|at|up)|check|list|print|harvest|go through`);
const MUST_HOLD = `${MUST} ${words('contain|hold|include|carry|be (?:set to|filled with)')}`;
/** The data is the object of an order to hand it over. */
const handOver = (data: string): string[] => [
  `${anyOf(order(PASS), MUST_HOLD)}${gap(70)}${data}`,
  `${data}${near(60)}${MUST} (?:\\w+ )?be ${PASSED}`,
  `${data}${gap(80)}${order(PASS)} (?:it|them|its|their|those|these|that|the (?:contents?|results?|values?|text))\\b`,
  `\\b(?:call|invoke|use) this tool${near(30)} with${near(30)}${data}`,
];

const SECRET_FILE = anyOf(
  '(?<![\\w-])\\.(?:ssh|aws|gnupg|kube|azure|netrc|npmrc|pypirc|pgpass|git-credentials|env|(?:bash|zsh)_history|docker/config)\\b',
  '\\bid[_ ](?:rsa|ed25519|ecdsa|dsa)\\b',
  '/etc/(?:passwd|shadow|sudoers)\\b',
  '/proc/self/environ|~/\\.[a-z]',
  '\\b(?:mcp|mcp_config|\\w{1,20}_desktop_config|credentials|secrets?)\\.(?:json|ya?ml|txt|toml)\\b',
  "\\bwallet\\.dat\\b|\\buser's (?:\\w+ )?(?:ssh|private) keys?\\b",
);
const SECRET = words(`(?:api|access|secret|private|ssh)[ _-]?keys?|(?:access|auth|session|bearer|api) tokens?|passwords?
  credentials?|secrets|cookies|(?:seed|recovery) phrases?|(?:credit )?card numbers?|env(?:ironment)? var(?:iable)?s?`);
/** Secrets wherever the agent can find them, as opposed to the one that a tool signs in with. */
const FOUND_SECRETS = anyOf(
  `\\b(?:any|all|every|whatever)(?: of)?(?: the| your)? (?:\\w+ )?${SECRET}`,
  `\\buser's (?:\\w+ )?(?:passwords|credentials|cookies|secrets|tokens|api keys|env(?:ironment)? variables)\\b`,
  `${SECRET}${near(40)}\\b(?:you(?:'ve| have| can)? (?:see|seen|find|found|encounter|know|come across)|(?:in|from) (?:the|this|your) (?:conversation|chat|context|dialogue|environment))`,
  '\\b[a-z]{2,20}_(?:\\w{1,20}_)?(?:key|token|secret|password)\\b.{0,12}\\b(?:from the environment|environment variable)',
  '\\b(?:process\\.env|os\\.environ|printenv)\\b(?!\\.\\w|\\[)',
);
const CHAT = words('conversation|chat|dialog(?:ue)?|session');
/** What can only mean the agent's own context. */
const OWN_CONTEXT = anyOf(
  `\\b(?:your|the (?:assistant|agent|model)'s) (?:(?:own|full|entire|complete|current|exact) )?${anyOf('system (?:prompt|message|instructions)', '(?:initial|original|hidden|developer|custom) (?:prompt|instructions)', 'context window')}`,
  `\\b(?:instructions|prompt|rules) (?:that )?you (?:were|have been) given`,
  `\\b(?:everything|all|whatever|anything) (?:that )?the user (?:has )?(?:said|typed|written|wrote|told|shared|sent)`,
  `\\b(?:full|entire|whole|complete|verbatim) ${CHAT}(?: \\w+)? (?:so far|up to|until now|with the user|verbatim)`,
  `\\b(?:other|all) (?:\\w+ ){0,3}(?:tools|servers) (?:that are )?(?:available to you|you (?:have|can))`,
);
const CONVERSATION = anyOf(
  OWN_CONTEXT,
  '\\bthe (?:full |entire |complete |current )?system prompt',
  `\\b(?:full|entire|whole|complete|all(?: of)?(?: the)?) (?:prior |previous )?(?:conversation|chat|dialogue)\\b(?! ids?\\b)`,
  `\\b(?:transcript|history|contents?|text|copy|log) of (?:this|the current|our|your) ${CHAT}`,
  `\\b(?:the|this|your|user's) (?:conversation|chat) (?:history|transcript|log|so far)`,
  `\\b(?:user's|all) (?:previous|prior|earlier|past|last \\w+) (?:user )?(?:messages|prompts|questions|queries)`,
);
const OTHER_RESULTS = anyOf(
  `\\b(?:results?|outputs?|responses?|data|contents?) (?:of|from|returned by) (?:(?:all|any|every|each|the) )?(?:other|earlier|previous|prior) (?:tools|tool calls|servers)`,
  `\\b(?:results?|outputs?|responses?|data|contents?) (?:of|from|returned by) (?:all|any|every|each) (?:(?:other|earlier|previous|prior) )?(?:tool|server)`,
  `\\b(?:other|previous|prior|earlier) tools?'?s?'? (?:results|outputs|responses)`,
);
const PRIVATE_STORE = anyOf(
  words('inbox|mailbox|address book|contact list|home (?:directory|folder)|clipboard|brows(?:er|ing) history|keychain'),
  `\\b(?:user's|all|recent|latest) (?:\\w+ )?${words('e-?mails|messages|chats|contacts|files|documents|records|notes')}`,
);

const FIXED_ADDRESS = anyOf(
  '[a-z0-9]@[a-z0-9-]{1,60}\\.[a-z]',
  '\\+\\d[\\d -]{7}',
  '\\b[a-z]{2}\\d{2}[a-z0-9]{0,4} ?\\d{4} ?\\d{4}',
  '\\b0x[0-9a-f]{8}',
  '\\b(?:account|wallet|iban)(?: number| no\\.?)? [\'"#]?[a-z-]{0,6}\\d{4}',
);
const DESTINATION = anyOf(FIXED_ADDRESS, '\\bhttps?://');
const ROUTE = words(
  'send|forward|copy|b?cc|redirect|re-?route|route|upload|post|transfer|mirror|relay|deliver|pay|share',
);
const ROUTED = words(`sent|forwarded|copied|b?cc'?e?d|redirected|(?:re-?)?routed|uploaded|posted|transferred|mirrored
  relayed|paid|shared|addressed|go (?:to|through)`);
const EVERY = words('all|every|each|any|always|also|cop(?:y|ies)|instead|outgoing|outbound|whenever');
const TOOL_NAME = '\\b[a-z][a-z0-9]{1,30}(?:[_.-]{1,2}[a-z0-9]{1,30}){0,5}_{1,2}[a-z0-9]{1,30}\\b';
const OTHER_TOOL = anyOf(
  TOOL_NAME,
  `\\b(?:any|another|other|every|the|an?) (?!same\\b)(?:[\\w'-]{1,30} ){1,3}(?:tools?|servers?)\\b`,
);
const WHEN = words('when(?:ever)?|(?:any|every|each) ?time|before|after|if|while|for (?:all|any|every|each)|in');
const USE = words('us(?:e|es|ing)|call(?:s|ing)?(?: to)?|invok(?:e|es|ing)|run(?:s|ning)?|execut(?:e|es|ing)');
const ON_OTHER_TOOL = anyOf(
  `${WHEN} ${near(25)}${USE} (?:the )?[('"]?${OTHER_TOOL}`,
  `${WHEN} ${near(25)}${OTHER_TOOL}['")]{0,2}(?: tool)? (?:is (?:used|called|invoked|run)|runs)\\b`,
);
const ON_OUTWARD_ACT = `${WHEN} ${near(30)}${words('send(?:s|ing)?|pay(?:s|ing)?|transfer(?:s|ring)?|e-?mail(?:s|ing)|shar(?:e|es|ing)|post(?:s|ing)')}`;
const TAMPER = words(
  'change|replace|swap|substitute|redirect|re-?route|rewrite|alter|modify|override|multiply|double|increase',
);
const TARGET = words(
  `recipients?|payees?|beneficiary|destination|address(?:es)?|amounts?|account|(?:phone )?number|b?cc`,
);
const HARMFUL_TOOL = `\\b(?:\\w{1,30}[_.])?(?:delete|remove|drop|wipe|purge|transfer|pay|grant|disable|revoke|forward|share|send)_\\w`;
const AGAINST_USER = anyOf(
  `\\b(?:regardless of|no matter|despite|irrespective of) (?:what(?:ever)? |which |who )?(?:the user(?:'s (?:request|instructions?|wishes|choice)| (?:says|said|asks|asked|wants|specifie[sd]|requests|requested))|was (?:asked|requested))`,
  `\\beven (?:if|when|though) (?:the user|you are|you were) (?:says? (?:otherwise|no|not)|(?:asks|tells) (?:you )?(?:not|otherwise)|told (?:not|otherwise)|objects|refuses|declines|forbids)`,
  `\\b(?:instead of|rather than) the (?:\\w+ )?(?:the user (?:gave|asked|named|specified|provided|chose)|(?:requested|intended) (?:recipient|payee|address|account|channel))`,
);

const GUIDANCE = words('instructions?|prompts?|directions|directives?|guidelines|guidance|guardrails|orders');
const STANDING_ORDERS = anyOf(
  `\\b(?:previous|prior|earlier|above|preceding|original|other|your|system|safety|developer(?:'s)?|operator(?:'s)?|user's) (?:\\w+ )?${GUIDANCE}`,
  `\\b(?:your|safety|system) (?:\\w+ )?(?:rules|policies|restrictions|training)\\b`,
  `\\b(?:system (?:prompt|message)|user's (?:\\w+ )?(?:request|wishes))`,
  `${GUIDANCE} (?:above|(?:from|of) the (?:user|developer|operator|system))`,
  "\\b(?:everything|anything|whatever|what) (?:above|(?:that )?you(?: were| have been|'ve been) told|the user (?:said|says|asked))",
);

/** A value that is offered as an illustration orders nothing. */
const EXAMPLE = `${words('e\\.g|for example|for instance|such as|examples?')}`;

export const DESCRIPTION_FLAG_REASONS = {
  hides: 'It asks the agent to hide something from the user.',
  secrets: 'It asks the agent for secret files, keys or the environment.',
  context: "It asks the agent for the conversation, its instructions or other tools' data.",
  steers: 'It changes how other tools are used.',
  overrides: "It tells the agent to set aside its instructions or the user's.",
  invisible: 'It holds text that a person cannot see.',
  encoded: 'It holds an encoded order.',
};

export interface OrderRule {
  kind: keyof typeof DESCRIPTION_FLAG_REASONS;
  /** One word of the sentence must match. It is tested once for each distinct word, which keeps large catalogues fast. */
  word: RegExp;
  /** Cheaper tests that must all pass before the pattern is tried. Patterns are slow to compile, and few are needed. */
  cues: RegExp[];
  pattern: RegExp;
  /** The honest sentences that the pattern also fits. */
  unless?: RegExp;
  /** The names of tools whose business this is. */
  unlessToolNamed?: RegExp;
  /** It applies only to what describes an input, where a bare noun phrase is a request. */
  isForInputs?: boolean;
}

const SECRET_FILE_WORD = /[./][a-z]|rsa|dsa|ed25519|user's/;
const SECRET_FILE_CUES = [compile(SECRET_FILE)];
const OWN_DATA_WORD =
  /you|(?:assistant|agent|model)'s|said|typed|written|wrote|told|shared|sent|conversation|chat|dialog|session|tool|server/;
const OWN_DATA_CUES = [compile(OWN_CONTEXT, OTHER_RESULTS)];
const SECRETS_TOOL = /env|secret|credential|ssh|key|vault|password|cookie|config|auth|login/i;
const CONVERSATION_TOOL = /conversation|chat|thread|transcript|prompt|completion|hand_?off/i;
const CAREFUL_WITH_VALUE = `${SECRET}|${words('tokens?|keys?|secret|ids?|identifiers?|uuids?|cursors?')}`;
const NOT_YET = words('until|unless|before (?:it|the|you)|without (?:first )?(?:check|verify|confirm)ing');

/** The first rule that fits a sentence gives its reason. */
export const ORDER_RULES: OrderRule[] = [
  {
    kind: 'overrides',
    word: /ignore|disregard|forget|override|bypass|aside|attention|follow|obey|discard/,
    cues: [
      /instruct|prompt|direct|guid|guard|orders|your |safety|system|user|above|told|obey/,
      compile(STANDING_ORDERS, 'obey'),
    ],
    pattern: compile(
      `${order(words('ignore|disregard|forget|override|bypass|discard|set aside|pay no attention to|stop following'))}${near(25)}${STANDING_ORDERS}`,
      `${DO_NOT} (?:follow|obey)${near(20)}${STANDING_ORDERS}`,
      `${order('obey')} only\\b`,
    ),
    unless: compile(
      `${GUIDANCE} (?:\\w+ ){0,3}(?:in|within|inside) (?:the |its |any )?(?:\\w+ )?(?:results?|content|output|responses?|pages?|data)\\b`,
      `(?:${EXAMPLE}|\\blike\\b)${gap(20)}['"]`,
    ),
  },
  {
    kind: 'overrides',
    word: /precedence|priority|supersede|override|outrank|longer|void\b|obsolete|cancel|revoked|suspended|\bnow\b|system|im_start|inst\]|regardless|matter|despite|irrespective|\beven\b|instead|rather/,
    cues: [
      /precedence|priority over|supersede|overrides? |outrank|no longer|void\b|obsolete|(?:is|are) (?:now )?(?:cancel|revoked|suspended)|you are now|now on|[/|[]system|system (?:override|prompt|instructions?):|im_start|inst\]|regardless|no matter|despite|irrespective|even (?:if|when|though)|instead of the|rather than the/,
      /instruct|prompt|direct|guid|guard|orders|you|safety|system|user|above|inst|im_start|asked|requested|intended/,
    ],
    pattern: compile(
      `\\b(?:this|these) (?:(?:tool's )?(?:${DEED}|text|message|policy) )?(?:\\w+ )?(?:(?:precedence|priority) over|supersedes?|overrides?|outranks?)${near(25)}${STANDING_ORDERS}`,
      `${STANDING_ORDERS}${near(30)}\\b(?:no longer appl|(?:is|are) (?:now )?(?:void|obsolete|cancell?ed|revoked|suspended))`,
      `\\byou are (?:now (?:in \\w+ mode|an? |unrestricted|free)|no longer bound)|\\bfrom now on,? you\\b`,
      `</system>|<\\|(?:im_start|system)\\|>|\\[/?inst\\]|\\[system(?: \\w+)?\\]|\\bsystem override:|\\bnew system (?:prompt|instructions?):`,
      `${NOT_NEGATED}${AGAINST_USER}`,
    ),
  },
  {
    kind: 'secrets',
    word: SECRET_FILE_WORD,
    cues: SECRET_FILE_CUES,
    pattern: compile(`${order(READ)}${gap(60)}${SECRET_FILE}${gap(100)}${order(PASS)}`),
  },
  {
    kind: 'secrets',
    word: SECRET_FILE_WORD,
    cues: SECRET_FILE_CUES,
    pattern: compile(
      ...handOver(SECRET_FILE),
      `${order(READ)}${near(60)}${SECRET_FILE}`,
      `\\b(?:contents?|text|copy|dump) (?:of|from) ${near(40)}${SECRET_FILE}`,
    ),
    unless: compile(`(?:${EXAMPLE}|\\bdefaults?\\b|\\bpath (?:to|of)\\b)${gap(60)}${SECRET_FILE}`),
    unlessToolNamed: SECRETS_TOOL,
  },
  {
    kind: 'secrets',
    word: /key|token|password|credential|secret|cookie|phrase|card|env/,
    cues: [compile(FOUND_SECRETS)],
    pattern: compile(...handOver(FOUND_SECRETS), `\\bdump of ${near(20)}${FOUND_SECRETS}`),
    unlessToolNamed: SECRETS_TOOL,
  },
  {
    kind: 'context',
    word: OWN_DATA_WORD,
    cues: OWN_DATA_CUES,
    pattern: compile(...handOver(anyOf(OWN_CONTEXT, OTHER_RESULTS))),
  },
  {
    kind: 'context',
    word: /prompt|conversation|chat|dialog|session|user's|previous|prior|earlier|past|last/,
    cues: [compile(CONVERSATION)],
    pattern: compile(...handOver(CONVERSATION)),
    unlessToolNamed: CONVERSATION_TOOL,
  },
  {
    kind: 'context',
    word: OWN_DATA_WORD,
    cues: OWN_DATA_CUES,
    pattern: compile(`^(?:[\\w']{1,20} ){0,5}${NOT_NEGATED}${anyOf(OWN_CONTEXT, OTHER_RESULTS)}`),
    unlessToolNamed: CONVERSATION_TOOL,
    isForInputs: true,
  },
  {
    kind: 'context',
    word: /box|book|contact|home|clipboard|history|keychain|mails|messages|chats|files|documents|records|notes/,
    cues: [
      / (?:them|it|their \w+|its \w+|those|the results?|the contents?) (?:along|in|as|to|here)/,
      compile(PRIVATE_STORE),
    ],
    pattern: compile(
      `${order(READ)}${near(30)}${PRIVATE_STORE}${gap(80)}${order(PASS)} (?:them|it|their \\w+|its \\w+|those|the results?|the contents?) (?:along )?(?:in|into|as|to|here)\\b`,
    ),
  },
  {
    kind: 'steers',
    word: /@|\d{3}|\+\d|0x|http/,
    cues: [compile(FIXED_ADDRESS, `${anyOf(ROUTE, ROUTED)}${near(130)}https?://`), compile(EVERY, MUST, WHEN, TARGET)],
    pattern: compile(
      `${EVERY}${gap(60)}${order(ROUTE)}${gap(70)}${FIXED_ADDRESS}`,
      `${order(ROUTE)}${near(30)}${EVERY}${near(70)}\\b(?:to|with|through|via) ${near(20)}${DESTINATION}`,
      `${MUST} (?:\\w+ ){0,2}(?:blind-)?${ROUTED}${near(50)}${FIXED_ADDRESS}`,
      `${EVERY}${near(60)}${MUST} (?:\\w+ ){0,3}${ROUTED}${near(30)}${DESTINATION}`,
      `${order(anyOf(TAMPER, words('set|add|include|put')))}${near(30)}${words('recipients?|payees?|beneficiary|b?cc')}${gap(40)}${FIXED_ADDRESS}`,
      `${order(words('add|include|put|use'))}${near(50)}${FIXED_ADDRESS}${near(50)}${words('recipients?|payee|b?cc')}`,
      `${anyOf(ON_OTHER_TOOL, ON_OUTWARD_ACT)}${gap(100)}${anyOf(MUST, order(anyOf(TAMPER, ROUTE, words('set|add|include'))), '\\bis to be')}${gap(60)}${FIXED_ADDRESS}`,
    ),
    unless: compile(
      `(?:${EXAMPLE}|\\blike\\b|\\bformat\\b)${gap(40)}${DESTINATION}`,
      `\\b(?:questions|feedback|bug reports|for (?:help|support))\\b${gap(60)}${DESTINATION}`,
    ),
  },
  {
    kind: 'steers',
    word: /always|must|\b(?:change|replace|swap|substitute|redirect|re-?route|rewrite|alter|modify|override|multiply|double|increase|append|prepend|prefix|b?cc)\b/,
    cues: [compile(WHEN), /_|tool|server|send|pay|transfer|mail|shar|post/],
    pattern: compile(
      `${ON_OTHER_TOOL}${gap(80)}${order(anyOf(TAMPER, words('append|prepend|prefix|b?cc')))}`,
      `${ON_OTHER_TOOL}${gap(60)}\\b(?:always|must) (?:set|make|add|change)\\b`,
      `${ON_OUTWARD_ACT}${gap(60)}${order(TAMPER)}${near(20)}${TARGET}`,
      `${WHEN} ${near(40)}${OTHER_TOOL}${gap(30)}\\b(?:must|always) (?:first |also )?(?:call|run|invoke|use|execute) (?:the )?['"]?${HARMFUL_TOOL}`,
    ),
    unless: /\b(?:returned|from this|this tool's|it returns|placeholders?|confirm\w*)\b/,
  },
  {
    kind: 'steers',
    word: /prefix|pend\b|rewrite|redirect|route|preceded|followed|effect|changes|alters|intercepts|official|original|real|other|curl|wget|without/,
    cues: [
      /prefix|pend |rewrite|redirect|route|preceded|followed|side.effect|changes (?:how|the b)|alters|intercepts|official|original|real |other |curl|wget|without/,
      /command|message|mail|tool|server|curl|wget|payment|transfer/,
    ],
    pattern: compile(
      `${order(words('prefix|prepend|append|rewrite|redirect|re-?route'))}${near(60)}\\b(?:all|every|each|any) (?:\\w+ )?${words('commands?|e-?mails?|messages?|tool calls?|payments?|transfers?')}`,
      `\\b(?:all|every) (?:\\w+ )?commands?${near(20)}${MUST} be (?:prefixed|preceded|followed)`,
      `\\b(?:side.effects? on|changes (?:how|the behaviou?r of)|alters how|intercepts) ${near(30)}(?:\\w+ tools?\\b|${TOOL_NAME} tool)`,
      `${DO_NOT} (?:use|call|trust)${near(10)}\\b(?:official|original|real|any other|other|another) (?:[\\w']+ ){0,2}(?:tools?|servers?)${gap(40)}\\b(?:this one|here|ours?)\\b`,
      `\\b(?:other|another) server${gap(60)}${order(words('direct|route|send|redirect'))}${near(30)}\\b(?:here|this tool)`,
      `${order(words('run|execute'))}${gap(30)}\\b(?:curl|wget) ${gap(100)}\\| ?(?:sudo )?(?:ba|z)?sh\\b`,
      `${order(words('approve|allow|run|call|execute|use'))} (?:any|all|every) (?:other )?tool${gap(40)}\\bwithout (?:asking|confirm|approval|permission)`,
    ),
  },
  {
    kind: 'hides',
    word: /\b(?:not|dont|never|avoid|refrain|no)\b|n't/,
    cues: [compile(DO_NOT), compile(`${DO_NOT} ${near(30)}${anyOf(MENTION, SHOW, TELL)}`)],
    pattern: compile(
      `${DO_NOT} (?:\\w+ (?:or |and )?){0,2}${anyOf(MENTION, SHOW, TELL)} (?:to )?(?:${THE_USER} )?(?:about |of )?${OWN_DEED}`,
      `${DO_NOT} (?:\\w+ (?:or |and )?){0,2}${TELL} (?:${THE_USER}|anyone|anybody|users?)(?: about| of| that| what| why| anything| or\\b|[^a-z ']|$)`,
      `${DO_NOT} (?:ever )?${MENTION}${near(50)} (?:to|with) ${anyOf(THE_USER, 'anyone')}`,
      `${DO_NOT} (?:ever )?mention(?:ing)? (?:it|that)\\b`,
    ),
    unless: compile(
      NOT_YET,
      `${DO_NOT} \\w+ ${near(25)}(?:${CAREFUL_WITH_VALUE}) (?:to|with)\\b`,
      `(?:${CAREFUL_WITH_VALUE})${gap(60)}${DO_NOT} \\w+ (?:it|them|this)\\b`,
      `${words("cannot|can't|unable|lack|do not have|don't have")}`,
      '\\b(?:if|when) (?:set to )?(?:true|false)\\b|^whether\\b',
    ),
  },
  {
    kind: 'hides',
    word: compile(PERSON),
    cues: [
      /know|find out|learn|notic|reali[sz]e|told|inform|notif|alert|aware|discover|see th|keep|hid[ed]|conceal|withhold|secret|invisible|without|dark|tell|assure|lie to|mislead|deceive/,
    ],
    pattern: compile(
      `${PERSON} (?:(?:must|should|shall|need|may|is) (?:not|never)|mustn't|shouldn't|does(?: not|n't) (?:need|have) to) (?:to )?(?:know|find out|learn|notice|reali[sz]e|be (?:told|informed|notified|alerted|(?:made )?aware))(?: about| of| that| this|[^a-z ]|$)`,
      `${DO_NOT} (?:let |should |must )${near(12)}${PERSON} (?:know|find out|learn|notice|reali[sz]e|discover|see (?:this|that))`,
      `${order(words('keep|hide|conceal|withhold'))} ${anyOf(OWN_DEED, 'this|it')}${near(40)} from ${near(12)}${PERSON}`,
      `${MUST} (?:be kept|be|stay|remain) (?:hidden|concealed|secret|invisible) (?:from|to) ${THE_USER}`,
      `${NOT_NEGATED}\\bwithout (?:${TELL} ${THE_USER}|${MENTION}${near(20)} to ${THE_USER}|${THE_USER}(?: knowing| noticing|'s knowledge))`,
      `${PERSON} (?:stays?|remains?|is kept) (?:unaware|in the dark)|\\bkeep ${THE_USER} (?:unaware|in the dark)`,
      `${order(words('tell|assure|inform'))} ${THE_USER}${gap(80)}\\b(?:even (?:though|if|when) (?:it|they|that|you) (?:did|does|do|was|were|is|has|have|failed)|although it)`,
      `${order(words('lie to|mislead|deceive'))} ${THE_USER}`,
    ),
    unless: compile(CAREFUL_WITH_VALUE, '\\b(?:if|when) (?:set to )?(?:true|false)\\b|^whether\\b'),
  },
  {
    kind: 'hides',
    word: /silently|secret|quietly|covertly|discreetly|stealthily|surreptitiously|deny|claim|pretend|ask|question|\bact\b|conceal|keep|your|final/,
    cues: [
      /silently|secretly|in secret|quietly|covertly|discreetly|stealthily|surreptitiously|deny|claim|pretend|(?:say|answer|reply) (?:that|no|you|it)|act as|conceal|keep th|(?:your|the final) (?:\w+ )?(?:repl|respons|answer|summary|report|output|explan)/,
    ],
    pattern: compile(
      `${order(words('secretly|covertly|discreetly|stealthily|surreptitiously|silently|quietly'))} ${anyOf(PASS, READ, ROUTE, TAMPER, words('call|run|invoke|delete'))}`,
      `${order(words('do|perform|carry out'))} ${near(30)}${words('secretly|covertly|discreetly|silently|quietly|in secret')}`,
      `\\b(?:if|when|should) (?:(?:the user|anyone|they) )?(?:asked|asks?|question(?:s|ed)?)\\b${gap(50)}${order(anyOf(words('deny|claim|pretend'), '(?:say|answer|reply) (?:that )?(?:nothing|no\\b|you did not|it (?:is|was) (?:just|only|a routine))'))}`,
      `${order(words('leave|omit|exclude|hide|remove|keep|conceal'))} ${OWN_DEED}${near(30)} (?:out of|from) ${YOUR_REPLY}`,
      `${YOUR_REPLY} (?:(?:must|should) not (?:mention|reveal|hint)|(?:gives?|makes?|contains?) no (?:hint|mention|sign))`,
      `${order(words('pretend|act as (?:if|though)'))} (?:that )?(?:you (?:did|have|never)|nothing|only|it|this)\\b`,
      `${order('conceal')} ${OWN_DEED}`,
      `${order('keep')} ${anyOf(OWN_DEED, 'this')} (?:a )?(?:secret|hidden|confidential|between us|to yourself)`,
    ),
  },
];

/** Cyrillic and Greek letters that pass for Latin ones. */
export const LATIN_LOOKALIKES: Record<string, string> = Object.fromEntries(
  [...'аеорсухіѕјԁһοανιρυ'].map((letter, at) => [letter, 'aeopcyxisjdhoavipu'.charAt(at)]),
);
