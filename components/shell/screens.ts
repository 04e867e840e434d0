export const NAVIGATION_SCREENS = [
  { id: 'explore', label: 'Explore', path: '/' },
  { id: 'recipes', label: 'Recipes', path: '/recipes' },
  { id: 'campaigns', label: 'Campaigns', path: '/campaigns' },
  { id: 'runs', label: 'Runs', path: '/runs' },
  { id: 'review', label: 'Review', path: '/review' },
  { id: 'findings', label: 'Findings', path: '/findings' },
  { id: 'fixes', label: 'Fixes', path: '/fixes' },
  { id: 'reports', label: 'Reports', path: '/reports' },
  { id: 'catalogue', label: 'Catalogue', path: '/catalogue' },
  { id: 'settings', label: 'Settings', path: '/settings' },
] as const;

export type ScreenId = (typeof NAVIGATION_SCREENS)[number]['id'];
