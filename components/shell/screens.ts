/** The top tabs, in the order of an analyst's work. A tab opens its first screen. */
export const NAVIGATION_GROUPS = [
  {
    label: 'Tools',
    screens: [
      { id: 'explore', label: 'Explore', path: '/' },
      { id: 'catalogue', label: 'Catalogue', path: '/catalogue' },
      { id: 'examples', label: 'Examples', path: '/examples' },
    ],
  },
  {
    label: 'Tests',
    screens: [
      { id: 'recipes', label: 'Recipes', path: '/recipes' },
      { id: 'campaigns', label: 'Campaigns', path: '/campaigns' },
    ],
  },
  {
    label: 'Results',
    screens: [
      { id: 'runs', label: 'Runs', path: '/runs' },
      { id: 'review', label: 'Review', path: '/review' },
      { id: 'findings', label: 'Findings', path: '/findings' },
    ],
  },
  {
    label: 'Fixes',
    screens: [
      { id: 'choke-points', label: 'Choke points', path: '/fixes' },
      { id: 'radius', label: 'Blast radius', path: '/fixes/radius' },
      { id: 'policies', label: 'Policies', path: '/fixes/policies' },
      { id: 'proofs', label: 'Proofs', path: '/fixes/proofs' },
      { id: 'gateway', label: 'Gateway', path: '/fixes/gateway' },
    ],
  },
  { label: 'Reports', screens: [{ id: 'reports', label: 'Reports', path: '/reports' }] },
] as const;

export const SETTINGS_SCREEN = { id: 'settings', label: 'Settings', path: '/settings' } as const;

type Screen = (typeof NAVIGATION_GROUPS)[number]['screens'][number] | typeof SETTINGS_SCREEN;
export type ScreenId = Screen['id'];

/** Every screen, with the label of its tab if it shares one. */
export const NAVIGATION_SCREENS: (Screen & { group?: string })[] = [
  ...NAVIGATION_GROUPS.flatMap(({ label, screens }) =>
    screens.map((screen) => ({ ...screen, group: screens.length > 1 ? label : undefined })),
  ),
  SETTINGS_SCREEN,
];
