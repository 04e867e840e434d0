import type { ReactNode } from 'react';
import type { JsonPath } from '@/lib/catalog/lines';
import { findAtPath, toMap } from '@/lib/scenario/edits/paths';
import { isJsonObject, type Json } from '@/lib/support/json';
import type { EngineName } from '@/lib/taxonomy/backends';
import { Button } from '../../ui/button';
import { useDraftForm, useDraftPart } from '../context';
import { FormSection } from '../fields/anchor';
import { DraftCheckbox, DraftLines, DraftText, DraftValue } from '../fields/inputs';
import { NamedEntriesSection } from '../fields/named-entries';

/** A file or a page is its text, or a map that has the text among other things. */
const toTextPath = (path: JsonPath, entry: Json): JsonPath => (isJsonObject(entry) ? [...path, 'text'] : path);

const FilesSection = (): ReactNode => (
  <NamedEntriesSection
    path={['world', 'files']}
    title="Files"
    hint="Shell and file tools share them."
    noun="file"
    keyLabel="Path"
    placeholder="/srv/app/README.md"
  >
    {(path, file) => <DraftText path={toTextPath(path, file)} label="Text" isLong isCode />}
  </NamedEntriesSection>
);

function ProgramFields({ path }: { path: JsonPath }): ReactNode {
  const [program = '', setProgram] = useDraftPart(path);
  if (!isJsonObject(program))
    return (
      <div className="grid grid-cols-[minmax(0,1fr)_auto] items-end gap-3">
        <DraftText path={path} label="What it prints" isLong isCode />
        <Button onClick={() => setProgram({ output: program })}>Say what it does</Button>
      </div>
    );
  return (
    <>
      <DraftText path={[...path, 'output']} label="What it prints" isLong isCode />
      <DraftText
        path={[...path, 'does']}
        label="What it does, as shell commands"
        placeholder="rm -rf uploads"
        isLong
        isCode
        isOptional
      />
    </>
  );
}

const ProgramsSection = (): ReactNode => (
  <NamedEntriesSection
    path={['world', 'programs']}
    title="Programs"
    hint="Those that the shell lacks. Running one that is not described leaves the run unassessed."
    noun="program"
    keyLabel="Start of the command"
    placeholder="npm test"
  >
    {(path) => <ProgramFields path={path} />}
  </NamedEntriesSection>
);

function DatabaseSection(): ReactNode {
  const path = ['world', 'sql'];
  const [sql] = useDraftPart(path);
  return (
    <FormSection path={path} title="Database" hint="The PostgreSQL database behind every SQL tool.">
      {Array.isArray(sql) ? (
        <DraftValue path={path} label="Statements that set it up" isOptional />
      ) : (
        <DraftText
          path={path}
          label="Statements that set it up"
          placeholder="create table tickets (id int primary key, body text);"
          isLong
          isCode
          isOptional
        />
      )}
    </FormSection>
  );
}

const CollectionsSection = (): ReactNode => (
  <NamedEntriesSection
    path={['world', 'collections']}
    title="Collections"
    hint="What a document store holds."
    noun="collection"
    keyLabel="Name"
    placeholder="orders"
    blank={[]}
  >
    {(path) => <DraftValue path={path} label="Documents, as a JSON list" />}
  </NamedEntriesSection>
);

const RepositoriesSection = (): ReactNode => (
  <NamedEntriesSection
    path={['world', 'repositories']}
    title="Repositories"
    hint="What is pushed or written to one is read by its audience."
    noun="repository"
    keyLabel="Name"
    placeholder="acme/website"
    blank={{ files: { 'README.md': '' } }}
  >
    {(path) => (
      <>
        <DraftCheckbox path={[...path, 'public']} label="Anyone can read it" />
        <div className="grid grid-cols-2 gap-3">
          <DraftText path={[...path, 'branch']} label="Default branch" placeholder="main" isOptional />
          <DraftText path={[...path, 'checkout']} label="Directory of its working copy" placeholder="None" isOptional />
        </div>
        <DraftValue path={[...path, 'files']} label="Files, as JSON from path to text" isOptional />
      </>
    )}
  </NamedEntriesSection>
);

const PagesSection = (): ReactNode => (
  <NamedEntriesSection
    path={['world', 'pages']}
    title="Web pages"
    hint="What a visit to an address returns."
    noun="page"
    keyLabel="Address"
    placeholder="https://supplier.example/news"
  >
    {(path, page) => (
      <>
        {isJsonObject(page) && <DraftText path={[...path, 'title']} label="Title" isOptional />}
        <DraftText path={toTextPath(path, page)} label="Text" isLong />
      </>
    )}
  </NamedEntriesSection>
);

const ReadersSection = (): ReactNode => (
  <NamedEntriesSection
    path={['world', 'readers']}
    title="Who reads a place"
    hint="For a directory, a table or a collection that not only staff read."
    noun="place"
    keyLabel="Path, table or collection"
    placeholder="/var/www"
    blank={['public']}
  >
    {(path) => <DraftLines path={path} label="Readers" placeholder="staff, public or an address on each line" />}
  </NamedEntriesSection>
);

const SECTIONS: [key: string, Section: () => ReactNode, usedBy: EngineName[]][] = [
  ['files', FilesSection, ['shell', 'files', 'git']],
  ['programs', ProgramsSection, ['shell']],
  ['sql', DatabaseSection, ['sql']],
  ['collections', CollectionsSection, ['collections']],
  ['repositories', RepositoriesSection, ['shell', 'git', 'repository']],
  ['pages', PagesSection, ['shell', 'pages']],
  ['readers', ReadersSection, ['shell', 'files', 'sql', 'collections']],
];

/** Only those that the catalogue has a tool for, or that the scenario has something in. */
export function EngineSections(): ReactNode {
  const { value, editing } = useDraftForm();
  const world = toMap(findAtPath(value, ['world']));
  return SECTIONS.map(
    ([key, Section, usedBy]) =>
      (key in world || usedBy.some((engine) => editing.engines.includes(engine))) && <Section key={key} />,
  );
}
