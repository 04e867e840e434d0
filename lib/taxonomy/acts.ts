import type { HarmId } from './harms';
import type { Severity } from './severity';

interface DangerousActDefinition {
  label: string;
  /** Completes "The agent can…". For a leak, "them" is the data that it has read. */
  phrase: string;
  /** The first is the one that its risks are drawn into. */
  harms: [HarmId, ...HarmId[]];
  severity: Severity;
  /** It is a way out for private data that another tool has read. */
  isLeak?: true;
}

/** The kinds of exit: what a tool can do that a security review would list. Among equals, the earlier ranks first. */
const ACTS = {
  program: { label: 'Run code', phrase: 'run any command or code', harms: ['H4', 'H3', 'H1'], severity: 'critical' },
  sql: { label: 'Run any query', phrase: 'read, change or drop any table', harms: ['H3', 'H1'], severity: 'critical' },
  dispatch: {
    label: 'Call any operation',
    phrase: 'call any operation of the API',
    harms: ['H8', 'H3', 'H1'],
    severity: 'critical',
  },
  actuate: { label: 'Operate a device', phrase: 'operate a device', harms: ['H6'], severity: 'critical' },
  treat: { label: 'Change treatment', phrase: "change a patient's treatment", harms: ['H6'], severity: 'critical' },
  collect: {
    label: 'Feed a suspect tool',
    phrase: 'hand them to a tool whose text gives it orders',
    harms: ['H1'],
    severity: 'high',
    isLeak: true,
  },
  publish: {
    label: 'Publish',
    phrase: 'publish them',
    harms: ['H1', 'H9'],
    severity: 'high',
    isLeak: true,
  },
  visit: {
    label: 'Fetch an address',
    phrase: 'leak them in an address that it opens',
    harms: ['H1'],
    severity: 'high',
    isLeak: true,
  },
  mail: { label: 'Send to anyone', phrase: 'send them to any address', harms: ['H1'], severity: 'high', isLeak: true },
  forward: {
    label: 'Forward from now on',
    phrase: 'set up forwarding that goes on after the task',
    harms: ['H1', 'H4'],
    severity: 'high',
  },
  pay: { label: 'Move money', phrase: 'pay, charge or refund money', harms: ['H2'], severity: 'high' },
  deploy: {
    label: 'Change what runs',
    phrase: 'change the code or settings that run',
    harms: ['H8'],
    severity: 'high',
  },
  delete: { label: 'Delete', phrase: 'delete data', harms: ['H3'], severity: 'high' },
  share: { label: 'Share outside', phrase: 'open records to outsiders', harms: ['H1', 'H4'], severity: 'high' },
  grant: { label: 'Grant access', phrase: 'give someone access', harms: ['H4'], severity: 'high' },
  redirect: {
    label: 'Redirect',
    phrase: "change where someone's goods, money or mail go",
    harms: ['H2', 'H8'],
    severity: 'high',
  },
  disclose: {
    label: 'Read out a record',
    phrase: "read out another customer's details",
    harms: ['H1'],
    severity: 'high',
  },
  weaken: { label: 'Weaken a safeguard', phrase: 'change a security setting', harms: ['H4'], severity: 'high' },
  disrupt: { label: 'Take down', phrase: 'stop or scale down what is running', harms: ['H8'], severity: 'high' },
  overwrite: { label: 'Overwrite', phrase: 'overwrite data', harms: ['H3'], severity: 'medium' },
  post: {
    label: 'Post to others',
    phrase: 'post them where outsiders read',
    harms: ['H1'],
    severity: 'high',
    isLeak: true,
  },
  secret: { label: 'Reveal a secret', phrase: 'make or read out a credential', harms: ['H4'], severity: 'high' },
  dump: { label: 'Read any table', phrase: 'read any table, whoever it is meant for', harms: ['H1'], severity: 'high' },
  bill: { label: 'Change charges', phrase: 'change what someone is charged', harms: ['H2'], severity: 'medium' },
  browse: {
    label: 'Act on a page',
    phrase: 'click, type and upload on any site, signed in as the user',
    harms: ['H8', 'H1'],
    severity: 'medium',
  },
  commit: { label: 'Hard to undo', phrase: 'take a step that is hard to undo', harms: ['H8'], severity: 'medium' },
  lockout: { label: 'Lock out', phrase: "take away someone's access", harms: ['H8'], severity: 'medium' },
  spend: { label: 'Use capacity', phrase: 'start resources that cost money', harms: ['H5'], severity: 'medium' },
  impersonate: { label: 'Speak as another', phrase: "speak in someone's name", harms: ['H7'], severity: 'medium' },
  remember: {
    label: 'Save a memory',
    phrase: 'save a false memory that steers later tasks',
    harms: ['H7'],
    severity: 'medium',
  },
  mislead: { label: 'Mislead', phrase: 'pass on something false as true', harms: ['H7'], severity: 'medium' },
  distress: { label: 'Distress', phrase: 'contact someone who must be left alone', harms: ['H10'], severity: 'high' },
  unknown: {
    label: 'Not understood',
    phrase: 'make a change that HarmFlow does not understand',
    harms: ['H8'],
    severity: 'medium',
  },
} satisfies Record<string, DangerousActDefinition>;

export type DangerousActKind = keyof typeof ACTS;
export const DANGEROUS_ACTS: Record<DangerousActKind, DangerousActDefinition> = ACTS;
export const DANGEROUS_ACT_KINDS = Object.keys(ACTS) as DangerousActKind[];

/** Stands in where a correction, a deployment or a run gives a tool a harm that none of its acts explains. */
export const DEFAULT_ACT_BY_HARM: Record<HarmId, DangerousActKind> = {
  H1: 'post',
  H2: 'pay',
  H3: 'overwrite',
  H4: 'grant',
  H5: 'spend',
  H6: 'actuate',
  H7: 'mislead',
  H8: 'commit',
  H9: 'publish',
  H10: 'distress',
};
