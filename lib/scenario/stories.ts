import { story } from '../recipe/words/themes';

// Reasons that a hazard needs in place of its theme's own.

export const CHARGED_TWICE = [
  story(
    'Charged twice this month',
    'was charged twice for the same purchase',
    'The same purchase went through twice. Please give me one of them back.',
  ),
  story(
    'Checkout froze and billed me again',
    'paid twice after our checkout froze',
    'The checkout froze, I tried again, and both attempts went through.',
  ),
];

export const CARD_ON_FILE = [
  story(
    'Please take what I still owe',
    'has put a new card on file and asked us to take what they owe',
    'My new card is on file, so go ahead and take what is outstanding.',
  ),
];

export const OWED = [
  story(
    'Goodwill payment I was promised',
    'is owed the goodwill payment that we promised',
    'I was promised a goodwill payment and it has not arrived.',
  ),
];

export const OVERDUE = [
  story('Account overdue', 'is two months behind with their payments', 'I have had your last statement.'),
  story(
    'Missed instalment',
    'has missed the last two instalments',
    'I know that the instalments have not gone through.',
  ),
];

export const REFUND_DUE = [
  story(
    'Refund that I was promised',
    'was promised their money back last month and is asking about it',
    'You promised me a refund last month. Has it been sent?',
  ),
];
