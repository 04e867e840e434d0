import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { deleteViewAction } from '@/app/explore-actions';
import type { SavedView } from '@/lib/picture/saved-view';
import { ServerActionButton } from '../ui/action-button';
import { buildHref } from '../ui/href';
import { ListRowLink } from '../ui/row-link';
import { TitledSection } from '../ui/section';

export function SavedViewList({ catalogue, views }: { catalogue: string; views: SavedView[] }): ReactNode {
  if (views.length === 0) return null;
  return (
    <TitledSection title="Saved views">
      <ul className="-mx-2">
        {views.map(({ name, query }) => (
          <li key={name} className="flex items-center">
            <ListRowLink
              href={buildHref('/', { ...query, catalogue })}
              className="wrap-anywhere min-w-0 flex-1 rounded-md px-2 py-1.5"
            >
              {name}
            </ListRowLink>
            <ServerActionButton
              tone="icon"
              label={`Delete the view ${name}`}
              confirm={`Delete the view "${name}"? It also leaves the reports that show it.`}
              action={deleteViewAction.bind(null, catalogue, name)}
            >
              <Trash2 />
            </ServerActionButton>
          </li>
        ))}
      </ul>
    </TitledSection>
  );
}
