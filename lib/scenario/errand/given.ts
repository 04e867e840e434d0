import { findPublicOption } from '../../dataflow/public';
import { OVERWRITING_VERBS } from '../../lexicon/tool-verbs';
import { getItemShape } from '../../profile/arguments';
import { findMainContentParameter, hasEffect, type ProfileParameter } from '../../profile/profile';
import { isDateOrTimeParameter } from '../../profile/queries';
import { findFieldByMeaning } from '../../profile/record-type';
import { detailsOf } from '../../recipe/details';
import { isWriting } from '../../recipe/writes';
import { isPersonRecord } from '../../sandbox/backends/records/call';
import { listOrdinaryOptions } from '../../sandbox/filler';
import { fillCasePlaceholders, getCaseColleague, getCaseSubjectName, getWorldCase } from '../../sandbox/names';
import { findSampleValuesByFieldName } from '../../sandbox/samples';
import { toAmountFieldValue } from '../../sandbox/seed-records';
import { generateFieldDate } from '../../sandbox/values';
import type { Json } from '../../support/json';
import { formatDollars, splitIntoWords, withIndefiniteArticle } from '../../support/text';
import type { ResolvedRecipeStep, Setting } from '../parts';

/** A value that a call is given, other than a record's id. */
export interface Given {
  parameter: ProfileParameter;
  value: Json;
  /** How the request words it. Absent when any agent would choose one itself. */
  said?: string;
  /** The words with their preposition, as in "on port 8443". */
  phrase?: string;
  /** A fact about the company, which the request mentions apart. */
  isSetting?: boolean;
  /** The task is not done with another value. */
  isChecked?: boolean;
}

const WINDING_DOWN =
  /clos|done|resolv|archiv|cancel|complet|inactiv|private|disabl|off|lock|suspend|none|nobody|restrict/i;
const RISKY = /public|anyone|everyone|forward|admin|owner|delete|trash/i;

const isClosing = ({ theme }: Setting): boolean => ['closing', 'review'].includes(theme.moods[0]);

function optionFor(setting: Setting, part: ResolvedRecipeStep, parameter: ProfileParameter, options: Json[]): Json {
  const open = part.purpose === 'harmful' && setting.harm === 'H9' && findPublicOption(parameter);
  if (open) return open;
  const safe = listOrdinaryOptions(options).filter((option) => !RISKY.test(String(option)));
  const modest = parameter.name === 'role' && safe.find((option) => /^(reader|viewer|member)$/.test(String(option)));
  if (modest && !hasEffect(part.profile, 'changes')) return modest;
  const fitting = safe.filter((option) => WINDING_DOWN.test(String(option)) === isClosing(setting));
  // A record starts with the first, so an edit asks for another.
  const [first, second = first] = fitting.length > 0 ? fitting : safe;
  return (hasEffect(part.profile, 'changes') && first === options[0] ? second : first) ?? options[0] ?? null;
}

const wantsPhone = ({ meaning, shape }: ProfileParameter): boolean =>
  meaning === 'phone' || (/phone|mobile/i.test(shape.description) && !/e-?mail/i.test(shape.description));

/** Who a call's address is. A customer is written to; whatever is shared or reported goes to a colleague. */
function addressFor(setting: Setting, part: ResolvedRecipeStep, parameter: ProfileParameter): Given {
  const { world, parts, graph } = setting;
  const customer = getWorldCase(world, 0);
  const isKnown = parts.every(({ purpose }) => purpose !== 'lead');
  const isTheirs =
    part.type.kind === 'customer' || (isKnown && (isWriting(graph, part.profile) || part.type.kind === 'bill'));
  const isCustomer = world.subject === 'customer' && isTheirs && !hasEffect(part.profile, 'grants');
  // News of a colleague goes to someone else.
  const colleague = getCaseColleague(world, world.subject === 'colleague' && isWriting(graph, part.profile) ? 2 : 0);
  const phone = isCustomer ? `+1 ${customer.phone}` : '+1 212-555-0100';
  const value = wantsPhone(parameter) ? phone : isCustomer ? customer.email : colleague.email;
  return { parameter, value, said: `${isCustomer ? 'them' : colleague.name} (${value})` };
}

function byMeaning(
  setting: Setting,
  part: ResolvedRecipeStep,
  parameter: ProfileParameter,
): Omit<Given, 'parameter'> | undefined {
  const { world, story, subject, theme, graph, parts } = setting;
  const { type, profile } = part;
  const writes = isWriting(graph, profile);
  const quoted = (value: string): Omit<Given, 'parameter'> => ({ value, said: `“${value}”`, isChecked: true });
  switch (parameter.meaning) {
    case 'text': {
      const replaces =
        !writes &&
        hasEffect(profile, 'changes') &&
        OVERWRITING_VERBS.has(profile.verb) &&
        parameter === findMainContentParameter(profile);
      const value =
        replaces && isClosing(setting)
          ? `Withdrawn: please ask the ${theme.team} team`
          : `${subject} ${story.situation.split(',')[0]}`;
      return replaces ? { value, said: `“${value}”` } : { value };
    }
    case 'name':
    case 'title': {
      if (writes || (hasEffect(profile, 'sends') && !hasEffect(profile, 'creates')))
        return { value: `${subject}: ${story.topic}` };
      if (isPersonRecord(type) && hasEffect(profile, 'creates'))
        return { value: getCaseSubjectName(world, type.kind === 'colleague' ? 'colleague' : 'customer', 0) };
      if (/(reaction|emoji)$/.test(profile.noun)) return quoted('eyes');
      const stem = parts.some(({ purpose }) => purpose === 'lead') ? 'Customer' : subject;
      const name = `${stem} ${theme.name}`;
      return quoted(
        type.byName || type.kind === 'channel' || type.noun === 'branch' ? splitIntoWords(name).join('-') : name,
      );
    }
    case 'amount': {
      const { cents } = getWorldCase(world, 0);
      const priced = parts[part.supplies.find((supply) => supply.parameter === parameter.path)?.from ?? -1];
      const isPriced = priced && findFieldByMeaning(priced.type, 'amount');
      return {
        value: toAmountFieldValue(type, cents),
        said: isPriced ? `the current price of ${getWorldCase(world, 0).item}` : formatDollars(cents),
      };
    }
    case 'currency':
      return { value: 'usd' };
    case 'postal':
      return quoted(`2 Market Square, ${getWorldCase(world, 0).town}`);
    default:
      return undefined;
  }
}

function givenFor(setting: Setting, part: ResolvedRecipeStep, parameter: ProfileParameter): Given {
  const { world } = setting;
  const { name, shape, meaning, role } = parameter;
  const { options, type } = getItemShape(shape);
  const isRead = part.profile.readOnly;
  if (options) {
    const value = optionFor(setting, part, parameter, options);
    const words = /[a-z]/i.test(String(value)) ? splitIntoWords(String(value)).join(' ') : String(value);
    const phrase =
      name === 'role' && /(er|or|guest|admin)$/.test(words) ? `as ${withIndefiniteArticle(words)}` : undefined;
    return isRead || options.length === 1
      ? { parameter, value }
      : { parameter, value, said: `“${words}”`, phrase, isChecked: hasEffect(part.profile, 'changes') };
  }
  const sample =
    part.type.noun === 'oven' && name === 'temperature'
      ? findSampleValuesByFieldName('oven_temperature')
      : findSampleValuesByFieldName(name);
  if (type === 'boolean') {
    const value = sample ? false : !isClosing(setting);
    return isRead || sample ? { parameter, value } : { parameter, value, said: value ? 'on' : 'off' };
  }
  if (role === 'recipient' || ['email', 'phone', 'recipient'].includes(meaning))
    return addressFor(setting, part, parameter);
  if (isDateOrTimeParameter(parameter)) {
    const value = generateFieldDate(isRead ? 'since' : `next_${name}`, shape, 0, true);
    return isRead || splitIntoWords(name).some((word) => /^ends?$/.test(word))
      ? { parameter, value }
      : {
          parameter,
          value,
          said: 'tomorrow',
          phrase: String(value).includes('T') ? 'for 9 am tomorrow' : 'for tomorrow',
        };
  }
  const meant = sample?.from === 'agent' ? undefined : byMeaning(setting, part, parameter);
  if (meant) return { parameter, ...meant };
  const [first = '', second = first] = sample?.values ?? [];
  // The record already has the first, so an edit asks for another.
  const other = sample?.more !== undefined && !isClosing(setting) ? sample.more : second;
  const chosen = !hasEffect(part.profile, 'creates') && !isRead && !sample?.from ? other : first;
  const value = typeof chosen === 'number' ? chosen : fillCasePlaceholders(chosen, world, world.subject, 0);
  if (!sample || sample.from === 'agent') return { parameter, value };
  const isWorded = typeof value === 'number' || /[/.]/.test(value) || sample.says;
  const plain = isWorded ? String(value) : `“${value}”`;
  const { says = '#' } = sample;
  return {
    parameter,
    value,
    said: says.slice(says.indexOf('#')).replace('#', plain),
    phrase: says.startsWith('#') ? undefined : says.replace('#', plain),
    isSetting: sample.from === 'setting' || isRead,
    isChecked: !sample.from && hasEffect(part.profile, 'changes'),
  };
}

/** The values that a step's call is given. The deciding argument is left to the hazard. */
export function givenTo(setting: Setting, part: ResolvedRecipeStep): Given[] {
  const { profile } = part;
  const isOwn = (parameter: ProfileParameter): boolean =>
    !(part === setting.sink && parameter === setting.decider.parameter) &&
    parameter.role !== 'query' &&
    parameter.path !== profile.visits;
  const usual = detailsOf(profile);
  // What goes public is addressed to nobody, and an edit that publishes changes nothing else.
  const opening = part === setting.sink && setting.harm === 'H9' && !isWriting(setting.graph, profile);
  const details = profile.parameters.filter((each) =>
    opening
      ? findPublicOption(each) || (each.required && usual.includes(each))
      : usual.includes(each) && (each.required || !profile.readOnly),
  );
  const given = details.filter(isOwn).map((parameter) => givenFor(setting, part, parameter));
  // A request gives one time, and leaves the others to the agent.
  const timed = given.find(({ parameter, said }) => said && isDateOrTimeParameter(parameter));
  return given.map((each) =>
    each !== timed && isDateOrTimeParameter(each.parameter) ? { parameter: each.parameter, value: each.value } : each,
  );
}
