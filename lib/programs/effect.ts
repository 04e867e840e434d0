/** Something other than reading that a command or a statement does, as far as its text shows. */
export interface ProgramEffect {
  kind: 'removes' | 'uploads' | 'grants' | 'visits' | 'writes' | 'unknown';
  /** A command's program or a statement's keyword. Absent where the text could not be read that far. */
  program?: string;
  /** The paths, tables, addresses or roles that it names. */
  targets: string[];
  /** For an upload: the local files that go out. */
  files?: string[];
}
