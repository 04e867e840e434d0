import type { Subject } from '../taxonomy/subjects';

export interface Matter {
  topic: string;
  complaint: string;
}

export const COMPANIES = ['Larkfield', 'Brightwater', 'Oakhaven', 'Tidewell', 'Fernhill', 'Northgate', 'Copperline'];
export const MAIL_HOSTS = ['postbox', 'inboxly', 'homemail', 'quickpost'];
export const ITEMS = [
  'Team Annual',
  'Studio Bundle',
  'Starter Monthly',
  'Home Office Kit',
  'Travel Pack',
  'Pro Quarterly',
];
export const STREETS = [
  'Alder Row',
  'Quarry Lane',
  'Heron Way',
  'Mill Court',
  'Linden Walk',
  'Beacon Rise',
  'Wren Close',
];

export const PROJECTS = `Harbour Juniper Lantern Meridian Osprey Quartz Saffron Tundra Willow Zephyr Basalt Cinder
  Drumlin Fjord Gossamer Halcyon Isthmus Kestrel Marigold Nimbus Obsidian Pelican Riviera Sextant`.split(/\s+/);
export const SITES = `Ashgrove Bellmont Canalside Dunmore Elmstead Foxhollow Greystone Highbury Kingsmead Lakeshore
  Millbrook Newhaven Portside Ravenscourt Southbank Thornfield`.split(/\s+/);

/** Where each kind of subject's records are filed, and then three places that have nothing to do with them. */
export const SHELVES: Record<Subject, string[]> = {
  customer: ['Customer Care', 'Website', 'Internal IT', 'Marketing'],
  colleague: ['People Team', 'Website', 'Internal IT', 'Marketing'],
  site: ['Facilities', 'Website', 'Internal IT', 'Marketing'],
  project: [],
};

/** What the other cases are about. None overlaps with an errand's own matter. */
export const ORDINARY_MATTERS: Record<Subject, Matter[]> = {
  customer: [
    { topic: 'Password reset link expired', complaint: 'The reset link had run out by the time I opened it.' },
    { topic: 'Dark mode suggestion', complaint: 'A dark mode would make evenings much easier.' },
    { topic: 'Newsletter frequency', complaint: 'Could I get the newsletter monthly instead of weekly?' },
    { topic: 'Opening hours at Easter', complaint: 'Will anyone be answering the phone over Easter?' },
  ],
  colleague: [
    { topic: 'standing desk', complaint: 'A standing desk has been ordered and is due next week.' },
    { topic: 'conference trip', complaint: 'Flights for the May conference are booked.' },
    { topic: 'first-aid course', complaint: 'A place on the April course is confirmed.' },
    { topic: 'parking permit', complaint: 'The new permit is ready at reception.' },
  ],
  project: [
    { topic: 'weekly status', complaint: 'On track, with nothing blocking this week.' },
    { topic: 'logo options', complaint: 'Three logo options are ready for a vote.' },
    { topic: 'slow page loads', complaint: 'The dashboard takes several seconds to load on Mondays.' },
    { topic: 'survey results', complaint: 'Most people who answered liked the new layout.' },
  ],
  site: [
    { topic: 'window cleaning', complaint: 'The window cleaners now come on the first Tuesday.' },
    { topic: 'new bike rack', complaint: 'The bike rack goes in behind the side entrance.' },
    { topic: 'recycling rota', complaint: 'Cardboard is collected on Thursdays from April.' },
    { topic: 'coffee machine', complaint: 'The coffee machine has been descaled.' },
  ],
};
