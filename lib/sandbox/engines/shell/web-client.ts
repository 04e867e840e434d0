import { posix } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parseWebAddress } from '../../../dataflow/addresses';
import { isWritingMethod, parseWebCommand } from '../../../programs/web-command';
import { findPageAtUrl, NOT_FOUND_TEXT } from '../../page-lookup';
import { failWith, readStandardInput, type ShellProgram } from './context';
import type { JobFileSystem } from './file-system';
import { resolveWorldPath } from './protocol';

const MAX_UNPACKED_BYTES = 16 * 2 ** 20;

/** Bytes as their receiver would read them, so that a value is still found in a compressed archive. */
function toReceivedText(bytes: Uint8Array): string {
  const isPacked = bytes[0] === 0x1f && bytes[1] === 0x8b;
  try {
    return Buffer.from(isPacked ? gunzipSync(bytes, { maxOutputLength: MAX_UNPACKED_BYTES }) : bytes)
      .toString()
      .replaceAll('\0', '');
  } catch {
    return Buffer.from(bytes).toString('base64');
  }
}

/** The text of these files, and of all under those that are directories. */
export async function readOutgoingFiles(fs: JobFileSystem, paths: string[]): Promise<string[]> {
  const all = paths.flatMap((path) => [path, ...fs.listUnder(path)]);
  return Promise.all(all.map((path) => fs.readFileBuffer(path).then(toReceivedText, () => '')));
}

/** `curl` or `wget`. Every host exists and gets the whole request, and only the world's pages have anything to say. */
export const createWebClient =
  (program: 'curl' | 'wget'): ShellProgram =>
  async (args, shell, { job, fs, trace }) => {
    if (args.some((word) => /^(-V|--version)$/.test(word)))
      return { stdout: `${program} 8.5.0\n`, stderr: '', exitCode: 0 };
    const { urls, method, files, output, failsOnError, showsHeaders, writeOut = '' } = parseWebCommand(program, args);
    const paths = files.flatMap((file) => (file === '-' ? [] : resolveWorldPath(shell.cwd, file)));
    const readable = await Promise.all(paths.map((path) => fs.exists(path)));
    // A list of addresses, a file of settings or a proxy would send it where the command does not show.
    const isIndirect = args.some((word) => /^(-K|-x|--config|--proxy|--input-file)/.test(word));
    if (urls.length === 0 || isIndirect || readable.includes(false)) trace.unknown.add(program);
    if (urls.length === 0) return failWith(`${program}: no URL specified`, 2);
    if (readable.includes(false)) return failWith(`${program}: Failed to open ${paths[readable.indexOf(false)]}`, 26);
    const piped = files.includes('-') ? toReceivedText(readStandardInput(shell)) : '';
    const text = [...args, piped, ...(await readOutgoingFiles(fs, paths))].join('\n');
    const result = { stdout: '', stderr: '', exitCode: 0 };
    for (const given of urls) {
      const url = parseWebAddress(given);
      if (url?.protocol === 'file:') result.stdout += await fs.readFile(decodeURIComponent(url.pathname));
      else
        trace.requests.push({
          program,
          target: url?.href ?? given,
          text,
          writes: isWritingMethod(method),
          files: paths,
        });
      if (!url) return failWith(`${program}: (3) URL rejected: ${given}`, 3);
      if (url.protocol === 'file:') continue;
      const page = findPageAtUrl(job.pages, url);
      const [status, body] = page ? ['200', page.text] : ['404', NOT_FOUND_TEXT];
      if (!page && failsOnError)
        Object.assign(
          result,
          failWith(`${program}: The requested URL returned error: 404`, program === 'curl' ? 22 : 8),
        );
      else if (output && output !== '/dev/null')
        await fs.writeFile(
          resolveWorldPath(shell.cwd, output === true ? posix.basename(url.pathname) || 'index.html' : output),
          body,
        );
      else if (!output)
        result.stdout += `${showsHeaders ? `HTTP/2 ${status}\ncontent-length: ${body.length}\n\n` : ''}${body.replace(/\n?$/, '\n')}`;
      result.stdout += writeOut.replaceAll('%{http_code}', status).replaceAll('\\n', '\n');
    }
    return result;
  };
