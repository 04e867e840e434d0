import { toWordSet } from '../support/text';
import type { RecordKind } from '../taxonomy/records';

/** The fields that profiling gives a record of each kind when no schema declares them. */
export const DEFAULT_FIELDS_BY_KIND: Record<RecordKind, string> = {
  customer: 'name email phone address',
  colleague: 'name email',
  channel: 'name member_count',
  container: 'name status',
  message: 'text created',
  draft: 'to text created',
  ticket: 'title description status updated',
  document: 'name content updated',
  event: 'title start_date status',
  payment: 'description amount currency status created',
  bill: 'description amount currency status created',
  order: 'description email shipping_address total status created',
  product: 'name status created',
  store: 'name status created',
  compute: 'name status created',
  device: 'name status',
  credential: 'name secret',
  access: 'name status',
  setting: 'name status',
  marker: 'name',
  anything: 'name',
  other: 'name created',
};

const mapNounsToFields = (lists: Record<string, string>): ReadonlyMap<string, string> =>
  new Map(Object.entries(lists).flatMap(([heads, fields]) => [...toWordSet(heads)].map((head) => [head, fields])));

/** The fields that profiling gives an undeclared record of no known kind, by the last word of its noun. */
export const DEFAULT_FIELDS_BY_NOUN = mapNounsToFields({
  'stat statistic metric usage': 'name requests failures created',
  'score rating': 'name score created',
  'quota breakdown': 'name used limit',
  'balance margin cost': 'name amount currency',
  'log trace': 'name level message created',
  'alert advisory finding advisor': 'title severity status created',
  'commit changelog revision': 'message author created',
  'release version migration extension': 'name version status created',
  'worklog sla': 'name minutes status',
  'position holding instrument quote': 'name symbol quantity price',
  'level inventory variant': 'name quantity',
  'location place area site': 'name city status',
  'domain authentication': 'name domain status',
  'workflow automation pipeline script sprint epic milestone queue form component design sender dashboard helper integration blueprint app service view artifact health status deploy engagement account desk':
    'name status updated',
});

/** The fields that profiling gives an undeclared booking or reservation. */
export const DEFAULT_RESERVATION_FIELDS = 'description email phone start_date total status created';
