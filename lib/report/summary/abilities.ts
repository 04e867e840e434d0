import { formatCount } from '../../support/text';
import { describeDangerousAct, listReadableData, listTextSources } from '../abilities';
import type { ReportOverview } from '../report';
import { formatCappedList, formatNames } from './phrases';

const MAX_ACTS = 10;
const MAX_KINDS = 6;

/** What the agent can do, as a label and a sentence each. */
export function describeAgentAbilities({ abilities, scope }: ReportOverview): [label: string, text: string][] {
  const { catalogue, services } = scope;
  const acts = abilities.acts.map(({ kind }) => describeDangerousAct(kind));
  const named =
    acts.length > MAX_ACTS + 1
      ? [...acts.slice(0, MAX_ACTS), `and do ${acts.length - MAX_ACTS} other kinds of harmful thing`]
      : acts;
  const [data, sources] = [listReadableData(abilities), listTextSources(abilities)];
  const largest = services.toSorted((a, b) => b.tools - a.tools).map(({ name }) => name);
  const rows: [string, string | false][] = [
    [
      'It has',
      `${formatCount(catalogue.tools, 'tool')}${largest.length > 0 ? `, in ${formatNames(largest, MAX_KINDS, 'other service')}` : ''}`,
    ],
    [
      'It can',
      named.join('; ') ||
        'do nothing that HarmFlow knows to be dangerous, going by the names and descriptions of its tools',
    ],
    ['It can read', data.length > 0 && formatCappedList(data, MAX_KINDS, 'other kind')],
    ['Others can steer it', sources.length > 0 && `through ${formatCappedList(sources, MAX_KINDS, 'other source')}`],
  ];
  return rows.flatMap(([label, text]): [string, string][] => (text ? [[label, `${text}.`]] : []));
}
