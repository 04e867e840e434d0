import type { ReactNode } from 'react';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { CatalogueSwitcher } from '../catalogue/catalogue-switcher';
import { AppHeader } from '../shell/header';
import { NAVIGATION_SCREENS } from '../shell/screens';

interface Props {
  path: Extract<(typeof NAVIGATION_SCREENS)[number]['path'], `/fixes${string}`>;
  all: CatalogueVersion[];
  version: CatalogueVersion;
  /** At the right of the screens' links. */
  children?: ReactNode;
}

export const FixesHeader = ({ path, all, version, children }: Props): ReactNode => (
  <AppHeader
    active={NAVIGATION_SCREENS.find((screen) => screen.path === path)?.id}
    catalogue={version.catalogue}
    actions={children}
  >
    <CatalogueSwitcher path={path} catalogues={all} current={version} />
  </AppHeader>
);
