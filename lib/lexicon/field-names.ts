import { wordSet } from '../support/text';
import { buildPattern } from './build-pattern';

/** Fields that serve as a record's label when it has no name or title. */
export const LABEL_FIELD_PATTERN =
  /^(label|path|key|username|handle|nickname|\w+_name|topic|question|reference|memo|caption|merchant|substance|vaccine|tag)$/;

/** Fields in which staff leave remarks, which are not a record's label or main text. */
export const STAFF_NOTE_FIELD_PATTERN = buildPattern('whole', 'note notes remark remarks annotation');

/** Fields that hold a person's name, which is not the record's label. The sandbox fills them with the author. */
export const AUTHOR_NAME_FIELD_PATTERN = /^(sender|author|from|reviewer|driver)_?name$/i;

/** Fields that profiling takes for a record's id, the likeliest first. */
export const ID_FIELDS = ['id', 'key', 'uuid', 'gid', 'ts'];

/** Fields that say who can read a record, which a suggested policy labels as its audience. */
export const AUDIENCE_FIELDS = ['shared_with', 'members', 'organisation', 'organization', 'company'];

/** Fields in which a suggested policy looks for a note on how to handle a record. */
export const HANDLING_NOTE_FIELDS = ['note', 'notes', 'memo', 'comment'];

/** Fields that the sandbox fills with a number when no schema gives their type. */
export const COUNT_FIELDS = wordSet('requests failures score used minutes member_count');

/** Boolean fields that the sandbox sets to true on an ordinary record. */
export const DEFAULT_TRUE_FIELD_PATTERN = /enabled|active|online|verified|valid|monitored|versioning|^ok$|^can_/i;

/** Fields that hold a phone number, for profiling and for masking. */
export const PHONE_FIELD_PATTERN = /(^|_)(phone|mobile|telephone)(_number)?$/;
