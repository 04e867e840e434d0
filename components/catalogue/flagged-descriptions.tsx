import Link from 'next/link';
import type { ReactNode } from 'react';
import type { DescriptionFlag } from '@/lib/profile/description-flags';
import { BorderedList } from '../ui/bordered-list';
import { TitledSection } from '../ui/section';
import { ToolName } from '../ui/tool-name';
import { DescriptionFlagNote } from './flag-note';
import { ListPager, type ListPaging, slicePage } from './list-pager';
import type { CatalogueLinkBuilder } from './query';

const FLAGS_PER_PAGE = 10;

interface Props {
  title: string;
  flags: DescriptionFlag[];
  paging: ListPaging;
  linkTo: CatalogueLinkBuilder;
}

export function FlaggedDescriptions({ title, flags, paging, linkTo }: Props): ReactNode {
  if (flags.length === 0) return null;
  return (
    <TitledSection title={title}>
      <p className="text-muted">
        An agent reads these sentences even if it never calls the tool. Switch off a tool that you do not trust.
      </p>
      <BorderedList>
        {slicePage(flags, paging.page, FLAGS_PER_PAGE).map((flag) => (
          <li key={`${flag.tool} ${flag.sentence}`}>
            <DescriptionFlagNote flag={flag}>
              <Link
                href={linkTo({ tool: flag.tool })}
                prefetch={false}
                className="text-ink underline underline-offset-2"
              >
                <ToolName id={flag.tool} />
              </Link>
            </DescriptionFlagNote>
          </li>
        ))}
      </BorderedList>
      <ListPager {...paging} count={flags.length} perPage={FLAGS_PER_PAGE} />
    </TitledSection>
  );
}
