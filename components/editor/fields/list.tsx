import { ArrowDown, ArrowUp, ChevronRight, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { JsonPath } from '@/lib/catalog/lines';
import { appendAtPath, findAtPath, setAtPath, startsWithPath, toList } from '@/lib/scenario/edits/paths';
import type { Json, JsonObject } from '@/lib/support/json';
import { capitalise } from '@/lib/support/text';
import { Badge } from '../../ui/badge';
import { Button, IconButton } from '../../ui/button';
import { FORM_CONTROL_CLASSES } from '../../ui/form';
import { toPathKey, useDraftForm } from '../context';
import { FormSection, IssueNotes, useIssuesUnder } from './anchor';

// A generated world has hundreds of entries, and an upload can have thousands.
const PAGE_SIZE = 12;
const MAX_UNFOLDED = 3;

export function AddEntryButton({ path, noun, blank }: { path: JsonPath; noun: string; blank: Json }): ReactNode {
  const { value, change, reveal } = useDraftForm();
  const add = (): void => {
    change((root) => appendAtPath(root, path, blank));
    reveal([...path, toList(findAtPath(value, path)).length]);
  };
  return (
    <Button onClick={add}>
      <Plus /> Add {noun}
    </Button>
  );
}

export function IssueCountBadge({ path }: { path: JsonPath }): ReactNode {
  const issues = useIssuesUnder(path);
  if (issues.length === 0) return null;
  return issues.some(({ isMistake }) => isMistake) ? (
    <Badge tone="harm">Mistake</Badge>
  ) : (
    <Badge tone="caution">Advice</Badge>
  );
}

/** Whether a foldable part is open. It opens when something in it is asked for. */
export function useFold(path: JsonPath, startsOpen: boolean): [boolean, () => void] {
  const { revealed } = useDraftForm();
  const isAskedFor = revealed !== undefined && startsWithPath(revealed.path, path);
  const [fold, setFold] = useState({ isOpen: startsOpen || isAskedFor, revealed });
  if (fold.revealed !== revealed) setFold({ isOpen: fold.isOpen || isAskedFor, revealed });
  return [fold.isOpen, () => setFold({ isOpen: !fold.isOpen, revealed })];
}

export const FoldButton = ({
  isOpen,
  onToggle,
  children,
}: {
  isOpen: boolean;
  onToggle(): void;
  children: ReactNode;
}): ReactNode => (
  <button
    type="button"
    aria-expanded={isOpen}
    onClick={onToggle}
    className="flex min-h-9 min-w-0 flex-1 items-center gap-2 px-2 text-left"
  >
    <ChevronRight className={`size-3.5 shrink-0 text-muted ${isOpen ? 'rotate-90' : ''}`} />
    {children}
  </button>
);

interface ListProps {
  path: JsonPath;
  /** One entry, as in "Remove turn 2". */
  noun: string;
  /** With a summary, each entry can be folded down to it. */
  summarise?(item: Json, at: number): ReactNode;
  startsFolded?: boolean;
  isOrdered?: boolean;
  /** What else changes when an entry is removed. */
  onRemove?(root: JsonObject, item: Json): JsonObject;
  children(path: JsonPath, item: Json, at: number): ReactNode;
}

function ListEntry({ at, items, ...list }: ListProps & { at: number; items: Json[] }): ReactNode {
  const { path: holder, noun, summarise, isOrdered, onRemove = (root) => root, children } = list;
  const { change } = useDraftForm();
  const [path, item = null, name] = [[...holder, at], items[at], `${noun} ${at + 1}`];
  const [isOpen, toggle] = useFold(path, !list.startsFolded && items.length <= MAX_UNFOLDED);
  const move = (to: number): void =>
    change((root) => {
      const all = toList(findAtPath(root, holder));
      return setAtPath(root, holder, all.toSpliced(at, 1).toSpliced(to, 0, all[at] ?? null));
    });
  const buttons = (
    <div className="flex shrink-0 *:size-7">
      {isOrdered && items.length > 1 && (
        <>
          <IconButton label={`Move ${name} up`} disabled={at === 0} onClick={() => move(at - 1)}>
            <ArrowUp />
          </IconButton>
          <IconButton label={`Move ${name} down`} disabled={at === items.length - 1} onClick={() => move(at + 1)}>
            <ArrowDown />
          </IconButton>
        </>
      )}
      <IconButton
        label={`Remove ${name}`}
        onClick={() => change((root) => onRemove(setAtPath(root, path, undefined), item))}
      >
        <Trash2 />
      </IconButton>
    </div>
  );
  const body = (isOpen || !summarise) && (
    <div className={`flex min-w-0 flex-1 flex-col gap-3 p-3 ${summarise ? 'pt-1' : 'pr-1'}`}>
      {children(path, item, at)}
      {typeof item === 'object' && <IssueNotes path={path} isExact />}
    </div>
  );
  return (
    <li
      aria-label={capitalise(name)}
      data-path={toPathKey(path)}
      className={summarise ? undefined : 'flex items-start'}
    >
      {summarise ? (
        <>
          <div className="flex items-center gap-1 pr-1.5">
            <FoldButton isOpen={isOpen} onToggle={toggle}>
              <span className="min-w-0 flex-1 truncate">{summarise(item, at)}</span>
              <IssueCountBadge path={path} />
            </FoldButton>
            {buttons}
          </div>
          {body}
        </>
      ) : (
        <>
          {body}
          <div className="p-1.5">{buttons}</div>
        </>
      )}
    </li>
  );
}

export function DraftEntries(list: ListProps): ReactNode {
  const { value, revealed } = useDraftForm();
  const [[search, setSearch], [limit, setLimit]] = [useState(''), useState(PAGE_SIZE)];
  // The matches are those at the time of the search, so that an entry does not vanish while it is edited.
  const [found, setFound] = useState<{ places: number[]; length: number }>();
  const items = toList(findAtPath(value, list.path));
  const findMatches = (text: string): typeof found => ({
    length: items.length,
    places: [...items.keys()].filter((at) => JSON.stringify(items[at]).toLowerCase().includes(text.toLowerCase())),
  });
  if (found && found.length !== items.length) setFound(findMatches(search));
  if (items.length === 0) return null;
  const places = found?.places ?? [...items.keys()];
  const shown = places.slice(0, limit);
  const asked = revealed && startsWithPath(revealed.path, list.path) ? revealed.path[list.path.length] : undefined;
  if (typeof asked === 'number' && asked < items.length && !shown.includes(asked)) shown.push(asked);
  return (
    <>
      {(items.length > PAGE_SIZE || search) && (
        <input
          type="search"
          aria-label={`Find a ${list.noun}`}
          placeholder={`Find among ${items.length.toLocaleString('en')}`}
          value={search}
          onChange={({ target }) => {
            setSearch(target.value);
            setFound(target.value ? findMatches(target.value) : undefined);
          }}
          className={FORM_CONTROL_CLASSES}
        />
      )}
      <ol className="divide-y rounded-lg border bg-panel">
        {shown.map((at) => at < items.length && <ListEntry key={at} {...list} {...{ at, items }} />)}
        {shown.length === 0 && <li className="p-3 text-muted">Nothing matches.</li>}
      </ol>
      {places.length > limit && (
        <Button className="self-start" onClick={() => setLimit(limit + 4 * PAGE_SIZE)}>
          Show more ({(places.length - limit).toLocaleString('en')} left)
        </Button>
      )}
    </>
  );
}

interface SectionProps extends ListProps {
  title: string;
  hint: string;
  /** What the add button appends, or else another control in its place. */
  blank?: Json;
  aside?: ReactNode;
}

export const DraftListSection = ({ title, hint, blank = '', aside, ...list }: SectionProps): ReactNode => (
  <FormSection
    {...{ title, hint }}
    path={list.path}
    aside={aside ?? <AddEntryButton path={list.path} noun={list.noun} blank={blank} />}
  >
    <DraftEntries {...list} />
  </FormSection>
);
