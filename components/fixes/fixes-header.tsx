import type { ReactNode } from 'react';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { CatalogueSwitcher } from '../catalogue/catalogue-switcher';
import { AppHeader } from '../shell/header';
import { buildHref } from '../ui/href';
import { ListRowLink } from '../ui/row-link';

const PAGES = {
  '/fixes': 'Choke points',
  '/fixes/radius': 'Blast radius',
  '/fixes/policies': 'Policies',
  '/fixes/proofs': 'Proofs',
  '/fixes/gateway': 'Gateway',
};

interface Props {
  path: keyof typeof PAGES;
  all: CatalogueVersion[];
  version: CatalogueVersion;
  /** At the right of the tabs. */
  children?: ReactNode;
}

export const FixesHeader = ({ path, all, version, children }: Props): ReactNode => (
  <>
    <AppHeader active="fixes" catalogue={version.catalogue}>
      <CatalogueSwitcher path={path} catalogues={all} current={version} />
    </AppHeader>
    <nav aria-label="Fixes" className="flex h-12 shrink-0 items-center gap-0.5 border-b bg-panel px-3">
      {Object.entries(PAGES).map(([to, label]) => (
        <ListRowLink
          key={to}
          href={buildHref(to, { catalogue: version.catalogue })}
          current={to === path}
          className="rounded-md px-2.5 py-1.5"
        >
          {label}
        </ListRowLink>
      ))}
      <div className="ml-auto flex items-center gap-2">{children}</div>
    </nav>
  </>
);
