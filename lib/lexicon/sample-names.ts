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

/** Made-up suppliers, clients and agencies. */
export const SAMPLE_FIRM_NAMES = [
  'Halden Partners',
  'Corvane',
  'Marlow & Finch',
  'Ostrander Group',
  'Pellmark',
  'Quillon',
  'Redcastle',
  'Sablewood',
  'Thornbury',
  'Vantor',
  'Westmere',
  'Ardent Row',
  'Kestrel Bay',
  'Lindqvist',
];

/** By the pronoun that usually goes with them. None is part of another, so a search for one never turns up a second. */
export const SAMPLE_FIRST_NAMES = {
  she: `Priya Elena Aisha Naomi Grace Hannah Leila Sofia Rachel Ingrid Chloe Megan Nadia Teresa Farah Bianca Julia Keisha
    Helen Wendy Amara Carmen Yuki Fiona Lauren Meera Olivia Zoe`.split(/\s+/),
  he: `Marcus Tomas Daniel Felix Omar Victor Owen Kenji Diego Samir Patrick Yusuf Andre Callum Jonas Lucas Ravi Simon
    Mateo Darius Arjun Henry Kwame Neil Pablo Stefan Tariq Wesley`.split(/\s+/),
};

export const SAMPLE_LAST_NAMES =
  `Okafor Lindgren Patel Novak Brennan Castillo Nakamura Whitaker Haddad Moreau Kowalski Adeyemi
  Fischer Delgado Sullivan Rahman Petrov Gallagher Chaudhry Bergstrom Tanaka Mendoza Holloway Ibrahim Vasquez Larsen
  Donnelly Mwangi Romano Sandhu Fletcher Nguyen Abbott Santos Keller Osei Murphy Varga Coleman Desai`.split(/\s+/);
