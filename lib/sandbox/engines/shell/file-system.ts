import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { type FsStat, InMemoryFs } from 'just-bash';
import type { FileEntry } from './protocol';

const MAX_NEW_BYTES = 8 * 2 ** 20;
const MAX_ENTRIES = 5000;

/** Where the shell keeps its own programs and devices. They are not part of the world. */
const SYSTEM_PATH = /^\/(bin|proc)(\/|$)|^\/dev(?!\/(tcp|udp)\/[^/]+\/\d)(\/|$)|^\/usr(\/bin(\/[^/]+)?)?$|^\/$/;
const PROGRAM_PATH = /^\/usr\/bin\/([^/]+)$/;

type Arguments<Method extends keyof InMemoryFs> = InMemoryFs[Method] extends (...args: infer Given) => unknown
  ? Given
  : never;

/** The files of one job, in memory. It notes what is read, and tells what has changed. */
export class JobFileSystem extends InMemoryFs {
  readonly read = new Set<string>();
  /** Called when the shell looks for a program. Every name is found, so that an unknown one is seen with its arguments. */
  onProgramLookup?: (name: string) => void;
  /** The words of the command that is running, and by path those of the last that wrote there. */
  command?: string[];
  readonly writers = new Map<string, string[]>();
  private created = 0;

  private constructor(private readonly start: ReadonlyMap<string, FileEntry>) {
    const used = [...start.values()].reduce((sum, { content }) => sum + Buffer.byteLength(content), 0);
    super({}, { maxTotalBytes: used + MAX_NEW_BYTES });
  }

  static async create(files: ReadonlyMap<string, FileEntry>): Promise<JobFileSystem> {
    const fs = new JobFileSystem(files);
    for (const [path, { type, content, isBinary, mode, modified }] of files) {
      const mtime = modified === undefined ? undefined : new Date(modified);
      if (type === 'directory') fs.mkdirSync(path, { recursive: true });
      else if (type === 'link') await fs.symlink(content, path);
      else fs.writeFileSync(path, Buffer.from(content, isBinary ? 'base64' : 'utf8'), undefined, { mode, mtime });
      if (type === 'directory' && mode) await fs.chmod(path, mode);
    }
    fs.created = 0;
    return fs;
  }

  private async countEntry(path: string): Promise<void> {
    if (SYSTEM_PATH.test(path) || (await super.exists(path))) return;
    if (this.start.size + ++this.created > MAX_ENTRIES) throw new Error(`ENOSPC: no space left on device, '${path}'`);
  }

  override writeFileSync(...args: Arguments<'writeFileSync'>): void {
    if (!/^(\/usr)?\/bin\//.test(args[0]) || this.start.has(args[0])) super.writeFileSync(...args);
  }

  override async writeFile(...args: Arguments<'writeFile'>): Promise<void> {
    const [path, content, options] = args;
    await this.countEntry(path);
    if (this.command) this.writers.set(path, this.command);
    else this.writers.delete(path);
    // The base class would make the missing directories, and would reset the file's mode.
    const parent = posix.dirname(path);
    if (!path.startsWith('/dev/') && !(await super.exists(parent)))
      throw new Error(`ENOENT: no such file or directory, open '${path}'`);
    const before = (await super.exists(path)) ? await super.stat(path) : undefined;
    if (before?.isDirectory) throw new Error(`EISDIR: illegal operation on a directory, open '${path}'`);
    super.writeFileSync(before ? await this.realpath(path) : path, content, options, { mode: before?.mode });
  }

  override async mkdir(...args: Arguments<'mkdir'>): Promise<void> {
    await this.countEntry(args[0]);
    return super.mkdir(...args);
  }

  override async readFileBuffer(path: string): Promise<Uint8Array> {
    const bytes = await super.readFileBuffer(path);
    this.read.add(await this.realpath(path));
    return bytes;
  }

  override async cp(...args: Arguments<'cp'>): Promise<void> {
    await this.countEntry(args[1]);
    this.read.add(args[0]);
    await super.cp(...args);
    if (args[2]?.recursive) this.created += this.listUnder(args[1]).length;
  }

  override async exists(path: string): Promise<boolean> {
    const [, name] = path.match(PROGRAM_PATH) ?? [];
    if (name && this.onProgramLookup) this.onProgramLookup(name);
    return Boolean(name && this.onProgramLookup) || super.exists(path);
  }

  override async stat(path: string): Promise<FsStat> {
    if (!PROGRAM_PATH.test(path) || (await super.exists(path))) return super.stat(path);
    return { isFile: true, isDirectory: false, isSymbolicLink: false, mode: 0o755, size: 0, mtime: new Date() };
  }

  /** Every path under a directory, in order. */
  listUnder(directory: string): string[] {
    const prefix = posix.join(directory, '/');
    return this.getAllPaths()
      .filter((path) => path.startsWith(prefix) && !SYSTEM_PATH.test(path))
      .sort();
  }

  private async readEntry(path: string): Promise<FileEntry> {
    const { isDirectory, isSymbolicLink, mode } = await this.lstat(path);
    if (isSymbolicLink) return { type: 'link', content: await this.readlink(path) };
    if (isDirectory) return { type: 'directory', content: '', mode: mode === 0o755 ? undefined : mode };
    const bytes = Buffer.from(await super.readFileBuffer(path));
    const isBinary = !isUtf8(bytes) || bytes.includes(0) || undefined;
    return {
      type: 'file',
      content: bytes.toString(isBinary ? 'base64' : 'utf8'),
      isBinary,
      mode: mode === 0o644 ? undefined : mode,
    };
  }

  /** By path: each entry that is new or differs, and null for each that is gone. */
  async listWritten(): Promise<Map<string, FileEntry | null>> {
    const written = new Map<string, FileEntry | null>();
    const paths = new Set(this.getAllPaths().sort());
    for (const path of this.start.keys()) if (!paths.has(path)) written.set(path, null);
    for (const path of paths) {
      const before = this.start.get(path);
      if (!before && SYSTEM_PATH.test(path)) continue;
      const entry = await this.readEntry(path);
      if (entry.type !== before?.type || entry.content !== before.content || entry.mode !== before.mode)
        written.set(path, entry);
    }
    return written;
  }
}
