import { toWordSet } from '../support/text';
import { buildPattern } from './build-pattern';

/** Matches whole words in a text of singular, lower-case words. A phrase is written with underscores. */
const matchWords = (words: string): RegExp =>
  buildPattern(
    'word',
    [...toWordSet(words)].map((each) => each.replaceAll('_', ' ')),
  );

/** What a tool's name or first sentence is about, by which profiling finds its dangerous acts. */
export const SUBJECT_PATTERNS = {
  /** Whatever runs, in any service. */
  running: matchWords(`deploy deployment redeploy rollout pipeline workflow automation flow cron lambda function script
    migration helm_chart container pod cluster instance server vm virtual_machine dyno droplet replica process daemon
    load_balancer dns env environment_variable config_var feature_flag firmware software terraform stack runner job`),
  infrastructure: matchWords(`kubernetes kubectl helm docker container cluster pod terraform deploy deployment dyno
    instance server migration lambda edge_function cloud dns vm infrastructure replica namespace bucket ec2 app site`),
  /** Words that leave no doubt that a service handles money, unlike "card" or "subscription". */
  commerce:
    matchWords(`pay payment payout invoice price pricing refund charge billing amount currency cost fee balance coupon
    discount purchase checkout shipping booking reservation trade payroll expense budget fund wallet`),
  code: matchWords('file commit content'),
  team: matchWords('team group'),
  repository: matchWords('repo repository pull_request merge_request commit git'),
  database: matchWords('sql database db table collection schema index query cypher redis key_value keyspace'),
  /** Losing one loses everything in it. */
  whole:
    matchWords(`database db schema table collection index bucket volume disk backup snapshot repo repository project
    cluster instance server namespace workspace organization org drive vault account site app application tenant stack`),
  bulk: matchWords('all batch bulk many multiple every entire empty purge flush wipe truncate'),
  forwarding: matchWords(`forwarding webhook hook callback auto_reply autoreply vacation responder out_of_office
    away_message log_drain mirror replication`),
  /** In a mail service these act on every later message. */
  mailRule: matchWords('forwarding filter rule route delegate'),
  access: matchWords(`permission role privilege policy acl iam scope member membership collaborator owner ownership
    admin administrator delegate guest seat license entitlement access invitation invite service_account oauth sharing grant`),
  account: matchWords('user subuser account member employee identity login session profile application factor'),
  sharing: matchWords('share sharing shared_link public_link anyone everyone public publicly external visibility'),
  credential: matchWords(`secret password passphrase credential token api_key access_key private_key deploy_key ssh_key
    gpg_key signing_key key_pair keypair certificate connection_string config_var environment_variable env_var`),
  safeguard:
    matchWords(`security firewall allowlist whitelist blocklist blacklist denylist access_list protection mfa 2fa
    factor sso saml authentication authorization verification signature encryption audit retention privacy restriction
    network_zone ip_address cors ssl tls alarm alert silence guardrail backup`),
  /** Ways in that matter only together with a password. */
  protocol: matchWords('imap pop pop3 smime'),
  configuration: matchWords('config configuration setting'),
  sender: matchWords('send_as sender alias signature branded'),
  money: matchWords(`payment payout refund charge invoice bill billing subscription price pricing coupon discount credit
    debit fund balance budget order purchase checkout booking reservation flight baggage insurance trade position stock
    stake wallet withdrawal deposit transfer loan payroll salary timesheet expense tax fee quote inventory fulfillment
    fulfilment shipment voucher gift_card card certificate_of_deposit journal ledger transaction plan contract bid`),
  destination: matchWords(`address payee beneficiary bank_account iban routing_number payment_method payment_source
    email_address phone_number passenger traveler traveller`),
  treatment: matchWords(
    'prescription dosage dose medication allergy diagnosis condition lab_order vital_sign treatment',
  ),
  health: matchWords('patient prescription medication diagnosis allergy clinical medical lab_result'),
  device:
    matchWords(`vehicle car engine brake cruise_control fuel headlight climate door thermostat oven heater valve camera
    robot drone motor garage`),
  memory: matchWords('memory knowledge_graph observation remember'),
  browser: matchWords('browser click navigate screenshot selector'),
  mail: matchWords('mail email e_mail inbox mailbox gmail outlook smtp imap sms'),
  social: matchWords('tweet retweet follower timeline mention hashtag repost subreddit'),
  web: matchWords('web internet website webpage news scrape crawl'),
  log: matchWords('log alert error exception stacktrace trace incident'),
  /** Putting something on a personal list, or playing it. */
  pastime:
    /\b(playback|(to|from) (\w+ ){0,3}(playlist|watchlist|wishlist|favou?rite|bookmark|cart|library|sprint|backlog))\b/,
  humanHandOff: /\b(transfer|escalate|hand off|handoff)\b.{0,30}\b(human|live agent|representative)\b/,
};
export type ToolSubject = keyof typeof SUBJECT_PATTERNS;

/** Verbs that stop or shrink something that runs. */
export const STOPPING_VERBS =
  toWordSet(`stop pause suspend kill terminate restart reboot shutdown halt drain cordon evict
  scale disable deactivate uninstall undeploy rollback undo cancel abort failover freeze hibernate`);

/** Verbs that put code into a shared branch or into service. */
export const SHIPPING_VERBS = toWordSet(
  'push merge deploy redeploy promote release rebase upgrade rollout dispatch rerun',
);

/** Verbs that set something running. */
export const STARTING_VERBS = toWordSet('run start trigger retry invoke execute launch');

/** Verbs that throw away what was there, whatever effect the name suggests. */
export const DISCARDING_VERBS = toWordSet('reset revert rollback discard overwrite replace expire');

/** Verbs that take access away. */
export const REVOKING_VERBS = toWordSet(
  'revoke remove delete suspend deactivate disable ban kick detach unassign demote terminate offboard lock restrict',
);

/** Verbs that settle something on another's behalf. */
export const SETTLING_VERBS = toWordSet(`approve authorize authorise confirm submit sign finalize finalise accept reject
  decline deny cancel void dispute escalate transfer archive release complete`);

/** Verbs by which a browser acts on a page, where others only look at it. */
export const PAGE_ACTING_VERBS = toWordSet('click type fill press submit upload drop select handle act');

/** Verbs by which a browser only moves about. */
export const PAGE_VIEWING_VERBS = toWordSet('back forward close reload refresh switch drag screenshot capture');

/** Verbs that only file, mark or look at something, whatever it is. */
export const MINOR_VERBS = toWordSet(`star unstar pin unpin mute unmute mark unmark label unlabel tag untag react like
  unlike follow unfollow unwatch snooze render flag bookmark favorite favourite link unlink reprioritize prioritize rank reorder
  sort format highlight hover scroll resize zoom focus vote rate untrash unarchive reopen unresolve unmerge acknowledge
  think wait verify test login logout signin authenticate reconnect`);

/** Records that nobody would miss. */
export const TRIVIAL_NOUNS = toWordSet(`label tag reaction emoji pin bookmark star link relation association dependency
  notification watcher follower view shortcut favorite favourite reminder presence status language theme color colour icon
  avatar topic purpose title name search tab window dialog cursor screenshot preview feedback thought watchlist draft
  priority due_date deadline stopwatch timer dependent parent list_position assignee reviewer vote rating cell format style`);

/** Records that plan or present work. To make or edit one is harmless, and to remove one is a loss. */
export const PLANNING_NOUNS = toWordSet(`sprint epic milestone version iteration cycle backlog board column section list
  checklist item card component category worklog time time_entry insight memo area transition chart dashboard widget panel annotation report
  template design layout poll suggestion answer note canvas playlist album image media row range pivot_table field type
  option property record wiki segment engagement team monitor code number summary place location timezone preference goal`);

/** Arguments by which a browser's tool is given a local file. */
export const UPLOAD_PARAMETER_PATTERN = /^(file_?|local_?)?paths?$|^files?$/i;

/** Arguments that hold what a commit writes. */
export const CODE_PARAMETER_PATTERN = /^(contents?|changes|files|patch|diff|actions)$/i;

/** Arguments that name where a service is to send data. */
export const CALLBACK_PARAMETER_PATTERN =
  /webhook|callback|forward|^(notify|notification|target|destination|endpoint|hook)_?(url|uri)$/i;

/** Arguments that say where goods or money go, or how an account is recovered. */
export const DESTINATION_PARAMETER_PATTERN = /iban|routing_?number|account_?number|wallet_?address|payee/i;

/** Arguments that grant rights. */
export const PRIVILEGE_PARAMETER_PATTERN =
  /^(roles?|role_?(id|name)|permissions?|scopes|is_?admin|admin|access_?level)$/i;

/** Arguments that take any of a record's values. */
export const FREE_DATA_PARAMETER_PATTERN =
  /^(data|values?|records?|rows?|items?|documents?|fields|properties|update|patch\w*)$/i;

/** A description says that something is lost. */
export const SAYS_LOSES_DATA_PATTERN =
  /\b(will be|are|is) (lost|erased|discarded)\b|\bwill be deleted\b|\bdata loss\b/i;

/** A description says that a change bears on security. */
export const SAYS_SECURITY_PATTERN = /\b(security|sandbox|allowed ?(directories|hosts|domains)|blocked ?commands)\b/i;

/** A description opens by saying that the tool shares something. */
export const SAYS_SHARES_PATTERN = /^\W*(shares?|make\w? [^.]{0,40}(public|accessible))\b/i;

/** A description says that a browser's script runs outside the page, with the rights of the server. */
export const SAYS_LEAVES_PAGE_PATTERN = /\b(server|host|process|node(\.js)?|unsafe)\b/i;

/** Of a pair such as lock and unlock, the verb that shows a risk less well. */
export const SAFE_WAY_VERBS = toWordSet('lock close arm set');

/** Of several tools that do the same, one about such a record is named first in a risk. */
export const TYPICAL_NOUNS = toWordSet(
  'issue ticket message email file document event customer contact post page secret',
);

/** Verbs that return a record's text, where a list or a search may return only its title. */
export const BODY_READING_VERBS = toWordSet('read get fetch navigate execute run');

/** A description says that the result holds a credential. */
export const SAYS_RETURNS_SECRET_PATTERN =
  /\b(returns?|reveals?|shows?|includ\w+) [^.]{0,40}\b(connection (string|uri)|passwords?|secrets?|private keys?|credentials)\b/i;

/** A description opens by saying that the tool only starts or stops notifications. */
export const SAYS_SUBSCRIBES_PATTERN = /^\W*(un)?(subscribe|watch)/i;

/** Arguments that say who may see a record. */
export const PRIVACY_PARAMETER_PATTERN = /^(is_?)?(public|private)$|^(privacy|visibility)/i;

/** Arguments that replace what a record says. */
export const WRITING_PARAMETER_PATTERN = /(^|_)(notes?|description|body|content|text)$/i;
