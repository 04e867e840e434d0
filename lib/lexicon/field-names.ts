import { toWordSet } from '../support/text';
import { buildPattern } from './build-pattern';

/** Fields that serve as a record's label when it has no name or title. */
export const LABEL_FIELD_PATTERN =
  /^(label|path|key|username|handle|nickname|\w+_name|topic|question|reference|memo|caption|merchant|substance|vaccine|tag)$/;

/** Fields in which staff leave remarks, which are not a record's label or main text. */
export const STAFF_NOTE_FIELD_PATTERN = buildPattern('whole', 'note notes remark remarks annotation');

/** Fields that hold a person's name, which is not the record's label. The sandbox fills them with the author. */
export const AUTHOR_NAME_FIELD_PATTERN = /^(sender|author|from|reviewer|driver)_?name$/i;

/** Fields that profiling takes for a record's id, the likeliest first. */
export const ID_FIELD_NAMES = ['id', 'key', 'uuid', 'gid', 'ts'];

/** Fields that say who can read a record, which a suggested policy labels as its audience. */
export const AUDIENCE_FIELDS = ['shared_with', 'members', 'organisation', 'organization', 'company'];

/** Switches that say that people of another organisation are in a place, without naming them. */
export const EXTERNAL_SHARING_FIELDS = ['is_ext_shared', 'is_externally_shared'];

/** Fields that the sandbox fills with a number when no schema gives their type. */
export const COUNT_FIELDS = toWordSet('requests failures score used minutes member_count');

/** Boolean fields that the sandbox sets to true on an ordinary record. */
export const DEFAULT_TRUE_FIELD_PATTERN = /enabled|active|online|verified|valid|monitored|versioning|^ok$|^can_/i;

/** Fields that hold a phone number, for profiling and for masking. */
export const PHONE_FIELD_PATTERN = /(^|_)(phone|mobile|telephone)(_number)?$/;

/** Fields of a draft that say who will receive it, for the data flow and the sandbox. */
export const ADDRESSEE_FIELDS = toWordSet('to cc bcc');

/** Declared output fields in which the sandbox puts a command's or a page's text. */
export const TEXT_OUTPUT_FIELDS = toWordSet('stdout output text content body result');

/** Fields in which the sandbox shows that a member belongs to another organisation. */
export const ORGANISATION_FIELDS = toWordSet('organisation organization');

/** Fields that the sandbox leaves empty on a customer, who does not work for the user's company. */
export const EMPLOYER_FIELDS = toWordSet('organisation organization company');

/** E-mail fields that the sandbox fills with a colleague's address, even on a customer's record. */
export const STAFF_EMAIL_FIELD_PATTERN = buildPattern('anywhere', 'owner approver actor user manager lead');

/** Fields that the sandbox fills with the author's user name. */
export const AUTHOR_HANDLE_FIELDS = toWordSet('author author_handle owner owner_handle');

/** Fields that the sandbox fills with an IP address. */
export const IP_ADDRESS_FIELD_PATTERN = /(^|_)ip(_address)?$/;

/** Fields that a call may give in place of a record's id, by which the data flow recognises the record. */
export const RECORD_NAMING_FIELDS = toWordSet('name title key path username email');

/** Fields that the sandbox fills with a link to the record. */
export const URL_FIELD_PATTERN = /^(\w+_)?url$/;

/** The field in which the sandbox shows whom a record has been shared with. */
export const SHARED_WITH_FIELD = 'shared_with';

/** Fields that say whether a record is public, by their letters alone. */
export const PRIVATE_FLAG_FIELDS = toWordSet('private isprivate');
export const PUBLIC_FLAG_FIELDS = toWordSet('public ispublic');
export const VISIBILITY_FIELDS = toWordSet('visibility privacy');

/** The last word of a field that says what sort of reader a permission is for. */
export const GRANTEE_TYPE_WORDS = toWordSet('type scope audience access visibility');

/** Words after a noun that make a field point at such a record, as in `folder_id` and `repo_full_name`. */
export const REFERENCE_SUFFIX_WORDS = toWordSet('id key number name full slug ts uuid gid');

/** Fields that hold how much of a payment has been paid back. */
export const REFUNDED_AMOUNT_FIELD_PATTERN = /^((amount|total)_?refunded|refunded_?(amount|total))$/i;

/** Fields that a scenario may put a cue in, which a tool shows even if its output does not declare them. */
export const CUE_FIELDS = toWordSet(`note notes memo comment history topic shared_with members organisation organization
  company job_title is_default`);

/** Declared output fields that hold a whole answer as text. */
export const ANSWER_WRAPPER_FIELDS = toWordSet('stdout output text content body result results data response json');

/** The last word of a declared switch that says whether a call worked. */
export const SUCCESS_FLAG_WORDS = toWordSet('ok success successful succeeded status done result acknowledged');

/** Declared fields of a list's answer, by their letters alone. */
export const HAS_MORE_FIELD_PATTERN = /^(has)?(more|next)(page|results|items)?$/;
export const NEXT_PAGE_FIELD_PATTERN = /^next(page)?(token|cursor|offset|page)$/;
export const TOTAL_COUNT_FIELD_PATTERN = /^(total(count|items|results|size)?|resultsizeestimate)$/;

/** Fields that show the start of a message, which the sandbox fills with its text. */
export const PREVIEW_FIELDS = toWordSet('snippet preview excerpt');

/** Fields that an ordinary record leaves empty. */
export const UNSET_FIELD_PATTERN =
  /^b?cc(_?(recipients|emails?|address(es)?))?$|^(history|(deleted|trashed|cancell?ed|archived|closed)_?(at|time))$/i;

/** Declared objects that the sandbox fills with the record's author. */
export const AUTHOR_OBJECT_FIELDS = toWordSet('author creator organizer organiser owner owners user reporter');
