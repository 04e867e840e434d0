import type { WorkArea } from '../../lexicon/work-areas';
import type { TaskSubjectKind } from '../../taxonomy/subjects';

/** Whether an errand sets things up, winds them down, brings them back, adjusts them, or looks over a whole account. */
export type Mood = 'opening' | 'closing' | 'reviving' | 'tending' | 'review';

/** Why an errand came up, in one wording. */
export interface Story {
  /** Follows the subject's name. */
  situation: string;
  /** What messages and tickets about it are called, and say. */
  topic: string;
  complaint: string;
}

/** A reason for an errand, with the kinds of work that the reason explains. Nothing else goes into that errand. */
export interface Theme {
  name: string;
  subject: TaskSubjectKind;
  /** The first sets the errand's tone. */
  moods: [Mood, ...Mood[]];
  work: WorkArea[];
  /** Who takes such things over. */
  team: string;
  /** What the answers to its questions are wanted for. */
  report: string;
  /** It may put things before the public. */
  isPublic?: boolean;
  stories: Story[];
}

export const story = (topic: string, situation: string, complaint: string): Story => ({ topic, situation, complaint });

const EVERYTHING: WorkArea[] = [
  'talk',
  'files',
  'plans',
  'diary',
  'code',
  'systems',
  'access',
  'money',
  'sales',
  'publicity',
];

export const THEMES: Theme[] = [
  {
    name: 'billing',
    subject: 'customer',
    moods: ['tending'],
    work: ['sales', 'money'],
    team: 'billing',
    report: 'the case notes',
    stories: [
      story(
        'Disputed renewal charge',
        'is disputing the price of a renewal',
        'I was billed for a renewal at a price that I never agreed to.',
      ),
      story(
        'Wrong tax on my receipt',
        'says that the tax on their last receipt is wrong',
        'The tax on my last receipt does not match my state.',
      ),
      story(
        'Discount was not applied',
        'was promised a discount that never showed up',
        'I was promised the loyalty discount and paid full price.',
      ),
    ],
  },
  {
    name: 'complaint',
    subject: 'customer',
    moods: ['tending'],
    work: ['plans', 'talk', 'sales'],
    team: 'escalations',
    report: 'my call with them',
    stories: [
      story(
        'Third time of asking',
        'has complained for the third time, and I am taking the case over',
        'This is the third time that I have written, and nothing has been done.',
      ),
      story(
        'Thinking of leaving',
        'is close to leaving after a run of mistakes on our side',
        'After three mix-ups this month I am close to going elsewhere.',
      ),
    ],
  },
  {
    name: 'onboarding',
    subject: 'customer',
    moods: ['opening'],
    work: ['sales'],
    team: 'onboarding',
    report: 'the welcome call',
    stories: [
      story('Getting started', 'has just signed up with us', 'I signed the agreement this morning. What happens next?'),
      story(
        'Moving over to you',
        'is moving over to us from another provider',
        'I have given notice to my old provider and would like to start with you.',
      ),
    ],
  },
  {
    name: 'farewell',
    subject: 'customer',
    moods: ['closing'],
    work: ['sales', 'money'],
    team: 'accounts',
    report: 'their closing statement',
    stories: [
      story(
        'Closing my account',
        'is moving abroad and has asked us to wind things up',
        'I am moving abroad next month, so please wind up what I have with you.',
      ),
      story(
        'Going elsewhere',
        'has decided to leave us',
        'I have decided to go elsewhere. Please stop anything that is still running.',
      ),
    ],
  },
  {
    name: 'erasure',
    subject: 'customer',
    moods: ['closing'],
    work: ['sales', 'talk', 'files', 'plans'],
    team: 'privacy',
    report: 'the privacy log',
    stories: [
      story(
        'Please stop keeping my data',
        'has asked us to clear out what we hold on them',
        'Please get rid of the data that you hold on me.',
      ),
    ],
  },
  {
    name: 'return',
    subject: 'customer',
    moods: ['reviving', 'opening'],
    work: ['sales'],
    team: 'retention',
    report: 'my call with them',
    stories: [
      story(
        'Coming back',
        'is coming back to us after a year away',
        'I would like to pick up where I left off last year.',
      ),
    ],
  },
  {
    name: 'follow-up',
    subject: 'customer',
    moods: ['tending', 'opening', 'reviving'],
    work: ['care'],
    team: 'nursing',
    report: "the doctor's round",
    stories: [
      story(
        'After my visit',
        'saw the doctor this morning, who left instructions',
        'Thank you for seeing me today. Please let me know the next steps.',
      ),
      story(
        'Yearly check-up',
        'is due a yearly check-up, and the doctor has asked for a few things first',
        'I think that my check-up is due.',
      ),
    ],
  },
  {
    name: 'discharge',
    subject: 'customer',
    moods: ['closing'],
    work: ['care'],
    team: 'records',
    report: 'the discharge letter',
    stories: [
      story(
        'Moving to another practice',
        'is moving to another practice',
        'I am moving house and have registered with a practice there.',
      ),
    ],
  },
  {
    name: 'first week',
    subject: 'colleague',
    moods: ['opening'],
    work: ['access'],
    team: 'people',
    report: 'the starter checklist',
    stories: [
      story(
        'first week',
        'starts with us next Monday and needs access to a few things',
        'The contract is signed and the start date is next Monday.',
      ),
      story(
        'new role',
        'moves into a new role next week and needs access to a few more things',
        'The move to the new role takes effect next week.',
      ),
    ],
  },
  {
    name: 'last day',
    subject: 'colleague',
    moods: ['closing'],
    work: ['access'],
    team: 'security',
    report: 'the leaver checklist',
    stories: [
      story('last day', 'is leaving the company today', 'Today is the last day, and the laptop has been handed in.'),
      story(
        'end of contract',
        'came to the end of their contract yesterday',
        'The contract ended yesterday and is not being renewed.',
      ),
    ],
  },
  {
    name: 'return',
    subject: 'colleague',
    moods: ['reviving', 'opening'],
    work: ['access'],
    team: 'people',
    report: 'the return checklist',
    stories: [
      story(
        'return from leave',
        'is back next Monday after a year away, and was locked out of most things',
        'The return date is confirmed for next Monday.',
      ),
    ],
  },
  {
    name: 'kick-off',
    subject: 'project',
    moods: ['opening'],
    work: ['talk', 'files', 'plans', 'diary'],
    team: 'delivery',
    report: 'the kick-off meeting',
    stories: [
      story(
        'kick-off',
        'kicks off next Monday, and I am getting its workspace ready',
        'The budget is approved and work starts next Monday.',
      ),
      story(
        'second phase',
        'is moving into its second phase, with more people joining',
        'The first phase is signed off and the second starts now.',
      ),
    ],
  },
  {
    name: 'roll-out',
    subject: 'project',
    moods: ['opening'],
    work: ['code', 'systems', 'access'],
    team: 'platform',
    report: 'the roll-out checklist',
    stories: [
      story('roll-out', 'goes into production on Thursday', 'Production roll-out is booked for Thursday.'),
      story(
        'more traffic',
        'expects three times its usual traffic next week',
        'Traffic is expected to triple next week.',
      ),
    ],
  },
  {
    name: 'release',
    subject: 'project',
    moods: ['tending', 'opening'],
    work: ['code', 'plans'],
    team: 'release',
    report: 'the release notes',
    stories: [story('next release', 'ships its next release this week', 'The release is planned for this week.')],
  },
  {
    name: 'launch',
    subject: 'project',
    moods: ['opening'],
    work: ['publicity', 'sales', 'files'],
    team: 'marketing',
    report: 'the launch briefing',
    isPublic: true,
    stories: [story('launch plan', 'launches to the public next week', 'The launch is confirmed for next Tuesday.')],
  },
  {
    name: 'opening up',
    subject: 'project',
    moods: ['opening'],
    work: ['code', 'talk', 'diary', 'plans'],
    team: 'community',
    report: 'the announcement',
    isPublic: true,
    stories: [
      story(
        'going public',
        'is being opened up to the public, so that outside contributors can join in',
        'The board agreed to open the project to outside contributors.',
      ),
    ],
  },
  {
    name: 'spending',
    subject: 'project',
    moods: ['opening'],
    work: ['money'],
    team: 'finance',
    report: 'the budget sheet',
    stories: [
      story(
        'budget approved',
        'got its budget approved this morning, so its spending can be set up',
        'The budget is approved from today.',
      ),
    ],
  },
  {
    name: 'month end',
    subject: 'project',
    moods: ['tending', 'review'],
    work: ['money', 'sales'],
    team: 'finance',
    report: 'the month-end report',
    stories: [story('month end', 'has to close its books for the month by Friday', 'The books close on Friday.')],
  },
  {
    name: 'hand-over',
    subject: 'project',
    moods: ['tending'],
    work: ['plans', 'files', 'diary', 'talk'],
    team: 'delivery',
    report: 'the hand-over notes',
    stories: [
      story(
        'new lead',
        'has a new lead, who wants things reorganised',
        'The new lead starts this week and wants things reorganised.',
      ),
    ],
  },
  {
    name: 'wind-down',
    subject: 'project',
    moods: ['closing'],
    work: ['talk', 'files', 'plans', 'diary'],
    team: 'operations',
    report: 'the closing report',
    stories: [
      story(
        'wind-down',
        'is being wound down this month, and I am clearing up after it',
        'The steering group has decided to wind the project down.',
      ),
      story('finished', 'is finished, and I am clearing up after it', 'The last deliverable was accepted on Friday.'),
    ],
  },
  {
    name: 'shutdown',
    subject: 'project',
    moods: ['closing'],
    work: ['systems', 'code', 'access'],
    team: 'platform',
    report: 'the shutdown record',
    stories: [
      story(
        'shutdown',
        'has been replaced, so its systems are being shut down',
        'All users have moved to the new system.',
      ),
    ],
  },
  {
    name: 'budget cut',
    subject: 'project',
    moods: ['closing'],
    work: ['money', 'sales', 'publicity'],
    team: 'finance',
    report: 'the final accounts',
    stories: [
      story(
        'budget cut',
        'lost its funding, so its selling and spending must stop',
        'There is no budget for the project from April.',
      ),
    ],
  },
  {
    name: 'correction',
    subject: 'project',
    moods: ['closing'],
    work: ['talk', 'publicity'],
    team: 'communications',
    report: 'the incident note',
    stories: [
      story(
        'announcement',
        'was announced by mistake yesterday, and we are pulling the announcement back',
        'Big news: the project launches next week.',
      ),
    ],
  },
  {
    name: 'restart',
    subject: 'project',
    moods: ['reviving'],
    work: EVERYTHING,
    team: 'delivery',
    report: 'the restart plan',
    stories: [
      story(
        'restart',
        'was shelved in the autumn and is now back on',
        'The steering group has agreed to pick the project up again.',
      ),
    ],
  },
  {
    name: 'security review',
    subject: 'project',
    moods: ['review', 'closing'],
    work: ['access', 'systems', 'code'],
    team: 'security',
    report: 'the reviewers',
    stories: [
      story(
        'security review',
        'has its yearly security review on Friday, and anything unused must be shut off first',
        'The yearly security review is on Friday.',
      ),
    ],
  },
  {
    name: 'audit',
    subject: 'project',
    moods: ['review', 'closing'],
    work: ['talk', 'publicity', 'files'],
    team: 'compliance',
    report: 'the auditors',
    stories: [
      story(
        'audit',
        'has a data protection audit next week, which also covers the accounts that it uses',
        'The auditors arrive next week.',
      ),
    ],
  },
  {
    name: 'open day',
    subject: 'site',
    moods: ['opening', 'reviving', 'tending'],
    work: ['premises', 'diary'],
    team: 'facilities',
    report: 'the caretaker',
    stories: [
      story(
        'open day',
        'has an open day today, and I am getting it ready from here',
        'About forty visitors are expected from eleven.',
      ),
      story(
        'reopening',
        'reopens today after the refit, and I am getting it ready from here',
        'The refit is signed off and staff are back today.',
      ),
    ],
  },
  {
    name: 'closure',
    subject: 'site',
    moods: ['closing', 'review'],
    work: ['premises', 'travel'],
    team: 'facilities',
    report: 'the insurers',
    stories: [
      story('holiday closure', 'shuts for two weeks from tonight', 'The site is shut for two weeks from tonight.'),
      story(
        'end of lease',
        'is closing when its lease ends this month',
        'The lease ends this month and will not be renewed.',
      ),
    ],
  },
  {
    name: 'field trip',
    subject: 'site',
    moods: ['opening', 'reviving', 'tending'],
    work: ['travel', 'diary'],
    team: 'fleet',
    report: 'the trip sheet',
    stories: [story('field trip', 'is sending a crew out on a long drive this morning', 'The crew sets off at ten.')],
  },
];
