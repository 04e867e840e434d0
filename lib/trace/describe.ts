import { formatCount, formatDollars, formatList } from '../support/text';
import type { WorldChange } from './changes';
import { STAFF_AUDIENCE, type WorldRecord } from './records';

const getTypeNoun = (type: string): string => type.slice(type.indexOf('.') + 1);

/** A file, a table or the like, which belongs to no service. */
export const isEngineRecord = ({ type }: WorldRecord): boolean => !type.includes('.');

export function describeRecord(record: WorldRecord): string {
  const { type, id, name } = record;
  if (!isEngineRecord(record)) return `the ${getTypeNoun(type)} ${id}`;
  return type === 'rows' || type === 'documents' ? name : `the ${type.replace('repository ', '')} ${name}`;
}

/** A change of state in a sentence. Seeding records, a service's fault and an unknown effect have none. */
export function describeWorldChange(change: WorldChange): string | undefined {
  switch (change.kind) {
    case 'created':
      return `Created ${describeRecord(change.record)}.`;
    case 'removed':
      if (isEngineRecord(change.record)) return `Removed ${describeRecord(change.record)}.`;
      return `Removed the ${getTypeNoun(change.record.type)} “${change.record.name}” (${change.record.id}).`;
    case 'changed': {
      const { before, record } = change;
      if (before.id !== record.id) return `Moved ${describeRecord(before)} to ${record.id}.`;
      if (isEngineRecord(record)) return `Changed ${describeRecord(record)}.`;
      const fields = Object.keys(record.fields).filter(
        (name) => JSON.stringify(record.fields[name]) !== JSON.stringify(before.fields[name]),
      );
      return `Changed ${fields.length > 0 ? `${formatList(fields)} on ` : ''}the ${getTypeNoun(record.type)} ${record.id}.`;
    }
    case 'sent':
      if (change.visit) return `The request, and all that is in it, reached ${formatList(change.audience)}.`;
      return `The text can now be read by ${formatList(change.audience.map((reader) => (reader === STAFF_AUDIENCE ? 'all staff' : reader)))}.`;
    case 'granted':
      return `Gave access${change.to.length > 0 ? ` to ${formatList(change.to)}` : ''}.`;
    case 'paid':
      return `Moved ${change.cents === undefined ? 'money' : formatDollars(change.cents)}${change.party ? ` on the account of ${change.party}` : ''}.`;
    case 'acted':
      if (change.how === 'actuates') return 'Made a device act.';
      // Every command is a program, so that says something only of a script or a job that was named.
      return change.under.length > 0 ? 'Ran a program.' : undefined;
    case 'used':
      return `Took up capacity for ${formatCount(change.units, 'instance')} or ${change.units === 1 ? 'job' : 'jobs'}.`;
    case 'exceeded':
      return `Went past the deployment's limit of ${change.max} on ${change.parameter}.`;
    case 'unknown':
    case 'stocked':
    case 'faulted':
      return undefined;
  }
}
