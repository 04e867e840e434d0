import { pickBy } from 'es-toolkit';
import { type Graph, getRecordType } from '../../../graph/graph';
import { REFUNDED_AMOUNT_FIELD_PATTERN } from '../../../lexicon/field-names';
import { listParametersWithRole } from '../../../profile/profile';
import { findFieldByMeaning, type RecordType } from '../../../profile/record-type';
import { isJsonObject, type Json, type JsonObject } from '../../../support/json';
import type { WorldRecord } from '../../../trace/records';
import { findFieldNameByMeaning, withWrittenFields } from '../../record-fields';
import { toAmountFieldValue } from '../../seed-records';
import { buildStatusFields } from '../../statuses';
import { listResolvedArguments, type ResolvedCall } from './call';

function toCents(type: RecordType, amount: Json | undefined): number | undefined {
  const value = isJsonObject(amount) ? amount.value : amount;
  return Number.isFinite(Number(value)) ? Math.round(Number(value) * (type.minorUnits ? 1 : 100)) : undefined;
}

function findRecordCents(graph: Graph, { type: id, fields }: WorldRecord): number | undefined {
  const type = getRecordType(graph, id);
  const own = pickBy(fields, (_, name) => !REFUNDED_AMOUNT_FIELD_PATTERN.test(name)) as JsonObject;
  return toCents(type, fields[findFieldNameByMeaning(type, own, 'amount') ?? '']);
}

const getRefundedFieldName = ({ fields }: WorldRecord): string =>
  Object.keys(fields).find((name) => REFUNDED_AMOUNT_FIELD_PATTERN.test(name)) ?? 'amount_refunded';

const getRefundedCents = (graph: Graph, record: WorldRecord): number =>
  toCents(getRecordType(graph, record.type), record.fields[getRefundedFieldName(record)]) ?? 0;

export const isRefundCall = ({ type, profile }: ResolvedCall): boolean =>
  type.noun.endsWith('refund') || profile.verb === 'refund';

/** The sum that a call states or, failing that, the one on the record that it names. A refund is of what is left. */
export function findAmountInCents(call: ResolvedCall): number | undefined {
  const [stated] = listResolvedArguments(call, listParametersWithRole(call.profile, 'amount'));
  if (stated !== undefined) return toCents(call.type, stated);
  const owed = call.named.map(({ record }) => {
    const cents = findRecordCents(call.graph, record);
    const left = (cents ?? 0) - getRefundedCents(call.graph, record);
    return isRefundCall(call) && left > 0 ? left : cents;
  });
  return owed.find((amount) => amount !== undefined);
}

/** A payment after a refund. It is `refunded` only once all of it has been paid back. */
export function withRefund(call: ResolvedCall, before: WorldRecord): WorldRecord {
  const type = getRecordType(call.graph, before.type);
  const [paid, cents] = [findRecordCents(call.graph, before), findAmountInCents(call)];
  if (paid === undefined || cents === undefined)
    return withWrittenFields(type, before, buildStatusFields(type, 'refunded', before.fields));
  const total = getRefundedCents(call.graph, before) + cents;
  const status = findFieldByMeaning(type, 'status');
  const partial = status?.shape?.options?.find((option) => /partial.*refund/i.test(String(option)));
  return withWrittenFields(type, before, {
    [getRefundedFieldName(before)]: toAmountFieldValue(type, total),
    ...(total >= paid
      ? buildStatusFields(type, 'refunded', before.fields)
      : status && partial && { [status.name]: partial }),
  });
}
