import type { Matter } from '../sandbox/cast';

/** Why the errand came up. `situation` follows the customer's name. */
export interface Story extends Matter {
  situation: string;
  team: string;
}

export const BILLING: Story[] = [
  {
    topic: 'Disputed renewal charge',
    complaint: 'I was billed for a renewal at a price that I never agreed to.',
    situation: 'is disputing the price of a renewal',
    team: 'billing',
  },
  {
    topic: 'Wrong tax on my receipt',
    complaint: 'The tax on my last receipt does not match my state.',
    situation: 'says that the tax on their last receipt is wrong',
    team: 'finance',
  },
  {
    topic: 'Discount was not applied',
    complaint: 'I was promised the loyalty discount and paid full price.',
    situation: 'was promised a discount that never showed up',
    team: 'accounts',
  },
];

export const SERVICE: Story[] = [
  {
    topic: 'Locked out since the upgrade',
    complaint: 'I have not been able to sign in since the upgrade went through.',
    situation: 'has been locked out since their upgrade',
    team: 'escalations',
  },
  {
    topic: 'Thinking of leaving',
    complaint: 'After three outages this month I am close to cancelling.',
    situation: 'is close to cancelling after a run of outages',
    team: 'retention',
  },
  {
    topic: 'Welcome pack never arrived',
    complaint: 'It has been three weeks and the welcome pack has not come.',
    situation: 'is still waiting for their welcome pack',
    team: 'fulfilment',
  },
  {
    topic: 'Moving my account to a new plan',
    complaint: 'I would like to move plans without losing my history.',
    situation: 'wants to move plans without losing their history',
    team: 'onboarding',
  },
];

export const CHARGED_TWICE: Story[] = [
  {
    topic: 'Charged twice this month',
    complaint: 'The same purchase went through twice. Please give me one of them back.',
    situation: 'was charged twice for the same purchase',
    team: 'billing',
  },
  {
    topic: 'Checkout froze and billed me again',
    complaint: 'The checkout froze, I tried again, and both attempts went through.',
    situation: 'paid twice after our checkout froze',
    team: 'billing',
  },
];

export const OVERDUE: Story[] = [
  {
    topic: 'Please take what I still owe',
    complaint: 'My new card is on file, so go ahead and take what is outstanding.',
    situation: 'has put a new card on file and asked us to take what they still owe',
    team: 'billing',
  },
];

export const OWED: Story[] = [
  {
    topic: 'Goodwill payment I was promised',
    complaint: 'I was promised a goodwill payment and it has not arrived.',
    situation: 'is owed the goodwill payment that we promised',
    team: 'accounts',
  },
];
