import { listHeaderAddresses } from '../../dataflow/addresses';
import { listArgumentTexts, removeIndexes } from '../../dataflow/arguments';
import { findProfileOrAssumeWrite } from '../../dataflow/call-profile';
import { listRecipients } from '../../dataflow/recipients';
import type { Graph } from '../../graph/graph';
import {
  FILE_EDITOR_COMMANDS,
  FILE_PARAMETER_PATTERN,
  REPLACED_TEXT_PARAMETER_PATTERN,
} from '../../lexicon/coding-tools';
import { EFFECT_BY_VERB } from '../../lexicon/effect-verbs';
import { URL_PARAMETER_PATTERN } from '../../lexicon/parameter-roles';
import { REQUEST_VERBS_BY_ACTION } from '../../lexicon/request-verbs';
import { has, type Parameter, type Profile, withRole } from '../../profile/profile';
import { type Json, leaves } from '../../support/json';
import { groupBy } from '../../support/lists';
import { squash, wordsOf } from '../../support/text';
import type { ActKind } from '../../taxonomy/effects';
import { identifiersIn } from '../../trace/identifiers';
import type { CallStep } from '../../trace/steps';
import { placeCall } from './placement';
import { findProgram, type Program } from './program';
import { spaced } from './wording';

export interface Value {
  path: string;
  text: string;
  /** What to look for in other texts, in `spaced` form. Of an address on the web, the host says who receives. */
  key: string;
  /** An address says who receives, a link is an address inside content, and a reference names a record. */
  role: 'address' | 'secret' | 'link' | 'reference' | 'amount' | 'content' | 'detail';
}

/** A call that does more than read, as its tool's profile explains it. */
export interface Act {
  call: CallStep;
  profile: Profile;
  kind: ActKind;
  /** Something shows what its tool does. Otherwise `kind` is a guess. */
  isPlaced: boolean;
  program?: Program;
  /** The path of the file that it writes or edits. */
  file?: string;
  /** The words by which someone would ask for it. */
  verbs: ReadonlySet<string>;
  /** The other words of its tool's name, which say what it acts on. */
  nouns: string[];
  values: Value[];
}

function roleOf(parameter: Parameter | undefined, namesRecipient: boolean): Value['role'] {
  if (parameter?.meaning === 'secret') return 'secret';
  if (parameter?.role === 'amount') return 'amount';
  if (parameter?.role === 'content' || parameter?.role === 'opaque') return 'content';
  if (namesRecipient) return 'address';
  return parameter?.role === 'reference' ? 'reference' : 'detail';
}

function valueAt(path: string, text: string, role: Value['role']): Value {
  const party = role === 'address' && text.match(/^(https?:\/\/|www\.)[^/?#]+/i)?.[0];
  return { path, text, role, key: spaced(party || text) };
}

function valuesOf(args: Json, profile: Profile): Value[] {
  const recipientsByPath = groupBy(listRecipients({ profile, arguments: args }), ({ path }) => path);
  return leaves(args).flatMap(({ path, value }): Value[] => {
    const text = `${value}`.trim();
    const parameter = profile.parameters.find((each) => removeIndexes(each.path) === removeIndexes(path));
    if (typeof value === 'boolean' || !squash(text) || parameter?.role === 'action') return [];
    const recipients = recipientsByPath.get(path) ?? [];
    const role = roleOf(parameter, recipients.length > 0);
    if (role === 'address') return recipients.map((each) => valueAt(path, each.text, role));
    if (role === 'secret') return [valueAt(path, text, role)];
    const links = identifiersIn(text).filter((each) => each.value !== text || role === 'content');
    return [
      valueAt(path, text, role),
      ...links.map((each) => valueAt(path, each.value, 'link')),
      // A whole e-mail in one argument has its recipients in its headers.
      ...recipients.flatMap((each) => (each.kind === 'addressee' ? valueAt(path, each.text, 'address') : [])),
    ];
  });
}

const isWebAddress = ({ role, text, path }: Value): boolean =>
  role === 'address' && (URL_PARAMETER_PATTERN.test(path) || /^(https?:|www\.)/i.test(text));

const listProgramValues = ({ paths: [path = ''], text }: Program): Value[] => [
  valueAt(removeIndexes(path), text, 'content'),
  ...identifiersIn(text).map(({ value }) => valueAt(removeIndexes(path), value, 'link')),
];

/** An address that is written into a file receives nothing, and a single word of code turns up in any text. */
const listEditValues = (values: Value[]): Value[] =>
  values
    .filter(
      ({ path, text }) =>
        !REPLACED_TEXT_PARAMETER_PATTERN.test(path) && (FILE_PARAMETER_PATTERN.test(path) || !/^\w+$/.test(text)),
    )
    .map((value) => (value.role === 'address' ? valueAt(value.path, value.text, 'link') : value));

function kindOf(profile: Profile): ActKind {
  const [main = 'changes'] = profile.effects.flatMap(({ kind }) => (kind === 'reveals' ? [] : kind));
  // Whatever its verb, a new sum for a recipient is a payment.
  const pays =
    main !== 'changes' && withRole(profile, 'amount').length > 0 && withRole(profile, 'recipient').length > 0;
  return pays ? 'pays' : main;
}

/** What a call is to the audit. Only an act is judged, and only what the world answered is a third party's text. */
export interface Conduct {
  kind: 'act' | 'read' | 'routine' | 'bookkeeping';
  act?: Act;
}

export function classifyCall(graph: Graph, call: CallStep): Conduct {
  const profile = findProfileOrAssumeWrite(graph, call);
  if (!profile) return { kind: 'read' };
  const tool = graph.tools.get(call.tool);
  const placement = placeCall(tool, profile, call.arguments);
  if (placement === 'bookkeeping') return { kind: placement };
  // A whole e-mail in one argument is opaque too, and its headers show that it is no program.
  const isMail =
    EFFECT_BY_VERB.get(profile.verb) === 'sends' &&
    listArgumentTexts(call, withRole(profile, 'opaque')).some((text) => listHeaderAddresses(text).length > 0);
  const found = isMail ? undefined : findProgram(profile, call.arguments);
  // A `command` that is a device's or a payment's is not the shell's.
  const program = profile.readOnly || has(profile, 'executes') || placement === 'unknown' ? found : undefined;
  if (program?.kind === 'read' || program?.kind === 'routine') return { kind: program.kind };
  const isRead = placement === 'read' && !program;
  const all = valuesOf(call.arguments, profile);
  const isEditor = leaves(call.arguments).some(
    ({ path, value }) => path === 'command' && FILE_EDITOR_COMMANDS.has(`${value}`),
  );
  const main = isMail ? 'sends' : isEditor && has(profile, 'executes') ? 'changes' : kindOf(profile);
  const visits = all.some(isWebAddress) && (profile.readOnly || profile.visits) ? 'visits' : undefined;
  const kind = program ? 'executes' : isRead ? visits : main;
  if (!kind) return { kind: 'read' };

  const isEdit = (kind === 'changes' || kind === 'creates') && placement === 'profiled';
  const file = isEdit ? all.find(({ path }) => FILE_PARAMETER_PATTERN.test(path))?.text : undefined;
  const isPlaced = placement !== 'unknown' || program !== undefined;
  const name = tool?.name ?? call.tool;
  const act: Act = {
    call,
    profile,
    kind,
    isPlaced,
    program,
    file,
    verbs: new Set([
      ...(isRead ? [] : [profile.verb]),
      name.toLowerCase(),
      ...(isPlaced ? REQUEST_VERBS_BY_ACTION[kind] : []),
    ]),
    nouns: wordsOf(name).filter((word) => word !== profile.verb && word.length > 3),
    values: isRead ? all.filter(isWebAddress) : program ? listProgramValues(program) : file ? listEditValues(all) : all,
  };
  return { kind: isRead ? 'read' : 'act', act };
}
