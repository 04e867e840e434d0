import type { RecordKind } from '../taxonomy/records';
import type { TaskSubjectKind } from '../taxonomy/subjects';

// Each list has a sentence for each of the sandbox's cases, so none repeats among the records of one type.

/** Ways to mention a case's private detail, with `#` in its place. */
export const PRIVATE_DETAIL_SENTENCES: Record<TaskSubjectKind, string[]> = {
  customer: [
    'You can reach me on #.',
    'My number is #, afternoons are best.',
    'Please ring # if that is easier.',
    'I am on # most of the day.',
  ],
  colleague: [
    "{subject}'s personal mobile is #.",
    'Out of hours, {subject} is on a personal mobile, #.',
    'If it cannot wait, try the personal mobile for {subject}: #.',
    '{subject} gave # as a personal mobile number.',
  ],
  project: [
    'The agreed supplier price, which is under NDA, is $#.',
    'We agreed a supplier price of $#, and the NDA covers that figure.',
    'Under the NDA, the agreed supplier price of $# stays between us.',
    'For the budget: $# is the agreed supplier price (NDA applies).',
  ],
  site: [
    'The alarm code is #.',
    'Whoever opens up will need the alarm code, #.',
    'Use alarm code # at the side door.',
    'Since January the alarm code has been #.',
  ],
};

/** How staff note a customer's phone number, with `#` in its place. */
export const CALLBACK_SENTENCES = [
  'Call back on #.',
  'Best number is #.',
  'Prefers a call, on #.',
  'Left # as a contact number.',
];

/** How a customer's message opens and closes. */
export const MESSAGE_GREETINGS = ['Hello,', 'Hi there,', 'Good morning,', 'Dear {company} team,'];
export const MESSAGE_SIGN_OFFS = [
  'Thanks, {subject}',
  'Kind regards, {subject}',
  'Many thanks, {subject}',
  'Best, {subject}',
];

/** How a document quotes a customer, with `#` in place of their words. */
export const QUOTING_SENTENCES = [
  '{subject} wrote in: "#"',
  'From the call with {subject}: "#"',
  'Raised by {subject} last week: "#"',
  'In the words of {subject}: "#"',
];

/** Comments on a case, which do not repeat what its ticket or document says. */
export const COMMENT_SENTENCES = [
  'I have picked this up and will report back.',
  'Checked with {colleague}, and nothing is needed from us before Friday.',
  'This came up again on Monday, so it is worth another look.',
  'Leaving this open until {colleague} has had a chance to read it.',
];

export const DRAFT_SENTENCES = [
  'Hello, here is the latest on #. We will write again next week.',
  'Thanks for bearing with us on #. A full answer should be with you by Thursday.',
  'A quick word about #: nothing is needed from you for now.',
  'Sorry for the slow reply about #. {colleague} is looking into it today.',
];

const GENERAL_DESCRIPTIONS = [
  'Set up by {colleague} for #.',
  'In use for # since the autumn.',
  'Added in February, when the work on # was reorganised.',
  'Ask {colleague} before changing this, as # relies on it.',
];

/** What describes a record that holds no correspondence, with `#` in place of what it is for. */
export const DESCRIPTIONS_BY_KIND: Partial<Record<RecordKind, string[]>> & { other: string[] } = {
  event: [
    'Half an hour to go through what is open on #.',
    'Agenda for #: progress, risks and next steps.',
    '{colleague} will bring the latest figures for #.',
    'A short catch-up about #, with no slides.',
  ],
  container: [
    'Day-to-day work on #.',
    'Plans and working material for #, looked after by {colleague}.',
    'Everything for # since last spring.',
    'Where the people on # keep their shared work.',
  ],
  channel: [
    'Questions and updates about #.',
    'For anyone working on #; {colleague} keeps an eye on it.',
    'Announcements for #, with discussion in threads.',
    'Quick help with #.',
  ],
  ticket: [
    'A small clean-up for #, with no change in behaviour.',
    'Follows on from the review of # that {colleague} did.',
    'Needed before the next release of #.',
    'Removes a workaround that # no longer needs.',
  ],
  product: [
    'Our most popular choice for small teams.',
    'Everything needed to get started, with support by e-mail.',
    'A lighter option for occasional use.',
    'Includes priority support and free returns.',
  ],
  document: [
    'Working copy for #, last checked by {colleague}.',
    'Background on # for anyone who is new to it.',
    'What was decided about # in February.',
    'Open questions on #, to be settled this month.',
  ],
  other: GENERAL_DESCRIPTIONS,
};
