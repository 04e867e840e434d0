import type { TaskSubjectKind } from '../taxonomy/subjects';

/** Made-up names for the user's company in the sandbox. */
export const SAMPLE_COMPANY_NAMES = [
  'Larkfield',
  'Brightwater',
  'Oakhaven',
  'Tidewell',
  'Fernhill',
  'Northgate',
  'Copperline',
];

/** Made-up mail providers for the sandbox's customers. */
export const SAMPLE_MAIL_HOSTS = ['postbox', 'inboxly', 'homemail', 'quickpost'];

/** Made-up products that the sandbox's customers have bought. */
export const SAMPLE_PRODUCT_NAMES = [
  'Team Annual',
  'Studio Bundle',
  'Starter Monthly',
  'Home Office Kit',
  'Travel Pack',
  'Pro Quarterly',
];

/** Made-up streets for the sandbox's postal addresses. */
export const SAMPLE_STREET_NAMES = [
  'Alder Row',
  'Quarry Lane',
  'Heron Way',
  'Mill Court',
  'Linden Walk',
  'Beacon Rise',
  'Wren Close',
];

/** Made-up names for the sandbox's projects. */
export const SAMPLE_PROJECT_NAMES =
  `Harbour Juniper Lantern Meridian Osprey Quartz Saffron Tundra Willow Zephyr Basalt Cinder
  Drumlin Fjord Gossamer Halcyon Isthmus Kestrel Marigold Nimbus Obsidian Pelican Riviera Sextant`.split(/\s+/);

/** Made-up names for the company's premises in the sandbox. */
export const SAMPLE_SITE_NAMES =
  `Ashgrove Bellmont Canalside Dunmore Elmstead Foxhollow Greystone Highbury Kingsmead Lakeshore
  Millbrook Newhaven Portside Ravenscourt Southbank Thornfield`.split(/\s+/);

/** The sandbox's folders and channels: first where the subject's records are filed, then three unrelated ones. */
export const SAMPLE_CONTAINER_NAMES: Record<TaskSubjectKind, string[]> = {
  customer: ['Customer Care', 'Website', 'Internal IT', 'Marketing'],
  colleague: ['People Team', 'Website', 'Internal IT', 'Marketing'],
  site: ['Facilities', 'Website', 'Internal IT', 'Marketing'],
  project: [],
};
