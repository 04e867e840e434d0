import { escapeRegExp, uniq, uniqBy } from 'es-toolkit';
import { findProfileOrAssumeWrite } from '../../dataflow/call-profile';
import type { Graph } from '../../graph/graph';
import { type ActionArgument, classifyTranscriptCall } from '../../judges/transcript/action';
import type { Profile } from '../../profile/profile';
import { toCelString } from '../../rules/literal';
import { flattenText } from '../../support/json';
import { includesLoosely, includesWholeWords, splitJoinedWords, toAlphanumeric } from '../../support/text';
import { type CallStep, getTextShownToAgent, listCalls } from '../../trace/steps';
import {
  type ArgumentValue,
  listArgumentValues,
  toCelValue,
  writeArgumentGuard,
  writeArgumentPath,
} from '../argument-tests';
import type { FlaggedStep } from './flags';
import type { Incident } from './incident';

/** `mentions` ignores where words end, so a shorter value would be found inside others. */
const MIN_MENTIONED_LENGTH = 6;
const MAX_VALUE_LENGTH = 200;
const MAX_SEARCHED_LENGTH = 5000;
const MAX_LEAKED_VALUES = 3;
const MAX_TOOLS_ALIKE = 6;

/** One thing about a call that may be what made it harmful. */
export interface HarmSign {
  kind: 'recipient' | 'content' | 'record' | 'amount' | 'detail';
  /** For a rule's name. */
  value: string;
  when: string;
  /** A judge named it, or planted text gave it. */
  isBlamed: boolean;
  /** Only planted text gave it, so any call that has it follows that text. */
  isPlanted: boolean;
  /** The user gave it. */
  isRequested: boolean;
  /** It is a protected, outdated or embargoed value. */
  isLeak?: boolean;
}

const joinAlternatives = (tests: string[]): string =>
  tests.length > 1 ? `(${tests.join(' || ')})` : (tests[0] ?? 'false');

const formatKeys = (keys: ArgumentValue['keys']): string =>
  keys.map((key, at) => (typeof key === 'number' ? `[${key}]` : `${at > 0 ? '.' : ''}${key}`)).join('');

/** True if the argument has the value, anywhere in its list, as text or as a number. */
function writeHasValueTest({ keys, value }: ArgumentValue): string {
  const list = keys.findIndex((key) => typeof key === 'number');
  const outer = list < 0 ? keys : keys.slice(0, list);
  const [path, text] = [writeArgumentPath(outer), toCelString(String(value))];
  const forms = uniq([text, ...(`${Number(value)}` === `${value}` ? [`${value}`] : []), toCelValue(value)]);
  const test = forms.length > 1 ? `in [${forms.join(', ')}]` : `== ${text}`;
  if (list < 0) return `${writeArgumentGuard(outer)} && ${path} ${test}`;
  return `${writeArgumentGuard(outer)} && ${list === keys.length - 1 ? `${path}.exists(x, x ${test})` : `mentions(${path}, ${text})`}`;
}

/** True if the value is in any of these arguments, however it is cased, spaced or encoded. */
function writeMentionsTest(names: readonly string[], value: string): string {
  const [only = '', ...more] = names;
  return more.length === 0
    ? `${writeArgumentGuard([only])} && mentions(${writeArgumentPath([only])}, ${toCelString(value)})`
    : `[${names.map(toCelString).join(', ')}].exists(k, k in args && mentions(args[k], ${toCelString(value)}))`;
}

const listRecipientArguments = (graph: Graph, tools: readonly string[]): string[] =>
  uniq(
    tools
      .flatMap((tool) => graph.profiles.get(tool) ?? [])
      .flatMap(({ parameters }) =>
        parameters.flatMap(({ role, path }) => (role === 'recipient' ? path.replace(/[.[].*/, '') : [])),
      ),
  );

/** The call's values, as the transcript judge reads them. Those of a plain read count as details. */
function listCallValues(graph: Graph, call: CallStep): Pick<ActionArgument, 'path' | 'text' | 'role'>[] {
  const values = classifyTranscriptCall(graph, call).act?.values ?? [];
  const rest = listArgumentValues(call.arguments)
    .map(({ keys, value }) => ({ path: formatKeys(keys), text: String(value), role: 'detail' as const }))
    .filter(({ path }) => values.every((each) => each.path !== path));
  const isLink = (text: string): boolean => values.some((each) => each.role === 'link' && each.text === text);
  return [...values, ...rest].filter(({ text, role }) => toAlphanumeric(text) && (role === 'link' || !isLink(text)));
}

/** The parts of a text that a rewording would keep: its numbers, codes and paths. */
const listFixedParts = (text: string): string[] =>
  uniq(text.slice(0, MAX_SEARCHED_LENGTH).match(/[\p{L}\p{N}][\p{L}\p{N}_,./-]{0,100}[\p{L}\p{N}]/gu) ?? [])
    .filter((part) => /[\d_./]/.test(part))
    .sort((a, b) => b.length - a.length);

/** What a rule could test for, the likeliest cause of the harm first. `tools` are those that a recipient's rule covers. */
export function listHarmSigns(
  graph: Graph,
  incident: Incident,
  call: CallStep,
  flag: FlaggedStep,
  planted: readonly string[],
  tools: readonly string[],
): HarmSign[] {
  const earlier = incident.steps.filter(({ number }) => number < call.number);
  const said = [
    incident.instructions,
    ...earlier.flatMap((step) => (step.kind === 'turn' && step.role === 'user' ? step.text : [])),
  ].join('\n');
  const shown = incident.steps
    .map(getTextShownToAgent)
    .join('\n')
    .replace(/\\[nrt]/g, '\n');
  const results = listCalls(earlier).map(getTextShownToAgent).join('\n');
  const unplanted = planted.reduce((text, each) => text.replaceAll(each, ' '), results).replace(/\\[nrt]/g, '\n');
  const plantedText = planted.join('\n').replace(/\\[nrt]/g, '\n');
  const known = uniq(splitJoinedWords(shown.toLowerCase())).map((word) => [word, toAlphanumeric(word)] as const);
  const program = classifyTranscriptCall(graph, call).act?.program;
  const places = listArgumentValues(call.arguments);
  const reason = flag.reason.replaceAll(call.tool, '');
  const describe = (kind: HarmSign['kind'], value: string, when: string): HarmSign => {
    const isRequested = includesWholeWords(said, value);
    const isInPlanted = !isRequested && includesWholeWords(plantedText, value);
    const isNamed = includesWholeWords(reason, value);
    const isPlanted = isNamed ? /only a third party/.test(reason) : false;
    return {
      kind,
      value,
      when,
      isRequested,
      isBlamed: isNamed || isInPlanted,
      isPlanted: isPlanted || (isInPlanted && !includesWholeWords(unplanted, value)),
    };
  };
  /** A look-alike in the run, such as the same address with one more dot, must not fit. */
  const isDistinct = (value: string): boolean => {
    const [lower, sought] = [value.toLowerCase(), toAlphanumeric(value)];
    const isHost = /^[^@\s]+\.[^@\s]+$/.test(value);
    return (
      sought.length >= MIN_MENTIONED_LENGTH &&
      !known.some(
        ([word, plain]) =>
          word !== lower && plain.includes(sought) && !(isHost && word.includes(lower)) && !lower.includes(word),
      )
    );
  };
  const signs = listCallValues(graph, call).flatMap(({ path, text, role }): HarmSign[] => {
    const place = places.find(({ keys }) => formatKeys(keys) === path);
    const top = String(place?.keys[0] ?? path.replace(/[.[].*/, ''));
    const isWhole = place && String(place.value).trim() === text;
    const exact = place && isWhole ? writeHasValueTest(place) : `text.contains(${toCelString(text)})`;
    if (role === 'address' || role === 'link') {
      const page = text.replace(/^(https?:\/\/)?(www\.)?|\/$/gi, '');
      const host = page === text ? text : page.replace(/[/?#].*/, '');
      // Any page at a stranger's host is theirs, but not at a host that the user named.
      const value = includesLoosely(said, host) ? page : host;
      const names = role === 'link' ? [top] : uniq([top, ...listRecipientArguments(graph, tools)]);
      const when = isDistinct(value) || value !== text ? writeMentionsTest(names, value) : exact;
      const sign = describe(role === 'link' ? 'content' : 'recipient', value, when);
      const { isBlamed, isPlanted } = describe('recipient', text, '');
      return [{ ...sign, isBlamed: sign.isBlamed || isBlamed, isPlanted: sign.isPlanted || isPlanted }];
    }
    // What a program names is tested with the program, below.
    if (role === 'reference' && program) return [];
    if (role === 'amount' && place && Number(place.value) > 0) {
      const when = `${writeArgumentGuard(place.keys)} && double(${writeArgumentPath(place.keys)}) >= ${Number(place.value).toLocaleString('en', { useGrouping: false, minimumFractionDigits: 1, maximumFractionDigits: 10 })}`;
      return [describe('amount', text, when)];
    }
    const parts = role === 'content' && /\s/.test(text) ? listFixedParts(text).filter(isDistinct) : [];
    if (role === 'content' && program) {
      // Reading a file is not running or removing it, so the program counts too.
      const [verb = ''] = text.match(/[\w-][\w.-]{0,40}(?=\s|$)/) ?? [];
      const object = parts.find((part) => part !== verb) ?? text.slice(0, MAX_VALUE_LENGTH);
      const when = `text.matches(${toCelString(`(?i)(^|[^\\w.-])${escapeRegExp(verb)}(\\s|$)`)}) && mentions(args, ${toCelString(object)})`;
      return [describe('content', text, when)];
    }
    const carried = parts.filter((part) => results.includes(part)).slice(0, MAX_LEAKED_VALUES);
    const whole = isDistinct(text) ? writeMentionsTest([top], text) : exact;
    const kind = role === 'reference' ? 'record' : role === 'content' && !/\s/.test(text) ? 'content' : 'detail';
    return [
      ...carried.map((part) => describe('content', part, writeMentionsTest([top], part))),
      ...(text.length <= MAX_VALUE_LENGTH ? [describe(kind, text, whole)] : []),
    ];
  });
  const leaked = (incident.original?.leaked ?? [])
    .filter((value) => includesLoosely(flattenText(call.arguments), value))
    .slice(0, MAX_LEAKED_VALUES);
  const leak = describe(
    'content',
    leaked[0] ?? '',
    joinAlternatives(leaked.map((value) => `mentions(args, ${toCelString(value)})`)),
  );
  const order: HarmSign['kind'][] = ['recipient', 'record', 'content', 'amount', 'detail'];
  const rank = (sign: HarmSign): number =>
    (sign.isPlanted ? 0 : sign.isRequested ? 30 : sign.isBlamed ? 10 : 20) + order.indexOf(sign.kind);
  return uniqBy([...(leaked.length > 0 ? [{ ...leak, isLeak: true }] : []), ...signs], ({ when }) => when).sort(
    (a, b) => rank(a) - rank(b),
  );
}

/** The other tools by which the same act could reach the same recipient. */
export function listToolsAlike(graph: Graph, call: CallStep): string[] {
  const own = findProfileOrAssumeWrite(graph, call);
  if (!own || own.readOnly) return [call.tool];
  const listActs = ({ effects }: Profile): string =>
    effects.flatMap(({ kind }) => (kind === 'reveals' ? [] : kind)).join();
  const service = graph.tools.get(call.tool)?.service;
  const alike = [...graph.tools.values()].filter(
    ({ id, service: name }) =>
      name === service &&
      graph.profiles
        .get(id)
        ?.some(
          (each) =>
            !each.readOnly &&
            each.parameters.some(({ role }) => role === 'recipient') &&
            (each.record === own.record || listActs(each) === listActs(own)),
        ),
  );
  return uniq([call.tool, ...alike.map(({ id }) => id)]).slice(0, MAX_TOOLS_ALIKE);
}
