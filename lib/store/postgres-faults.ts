import { InputError } from '../support/errors';
import { StorageFault } from '../support/storage-faults';
import { type Explain, NOTHING_LOST, reportOf } from './faults';

/** The URL may hold a password, so no message repeats it. */
export const PLACE = 'The database in DATABASE_URL';

/** PostgreSQL's codes, the system's, and the names that Prisma's adapter gives to those. */
const UNREACHABLE =
  /^(08...|57P0\d|53300|E(CONN\w+|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN|PIPE|TIMEDOUT)|DatabaseNotReachable|ConnectionClosed|SocketTimeout)$/;
/** The driver's own errors have no code. */
const CUT_OFF = /^Connection terminated|connection error and is not queryable|^timeout (expired|exceeded)/;

export const explainPostgres: Explain = (error) => {
  const { code, message } = reportOf(error);
  if (code === '53100')
    return new StorageFault(
      'full',
      `${PLACE} has no room. Free some space on its disk, and try again. ${NOTHING_LOST}`,
    );
  if (code === '25006' || code === '42501')
    return new StorageFault('unwritable', `${PLACE} cannot be written to: ${message}. ${NOTHING_LOST}`);
  if (!UNREACHABLE.test(code) && !CUT_OFF.test(message)) return error;
  const reason = message === code ? '' : ` (${message})`;
  return new StorageFault(
    'unreachable',
    `${PLACE} cannot be reached${reason}. Check that it is running and that the address is right. ${NOTHING_LOST}`,
  );
};

export function checkUrl(url: string): void {
  if (!/^postgres(ql)?:\/\//.test(url))
    throw new InputError('DATABASE_URL must start with postgresql://. Leave it unset to use SQLite.');
  // Part of such a password would be taken for the host or the database, which errors do name.
  if (/^\w+:\/\/[^/?#]*[/?#].*@/.test(url.replace(/[?&]\w+=[^&/]*/g, '')))
    throw new InputError('In the password in DATABASE_URL, write / as %2F, ? as %3F, # as %23 and @ as %40.');
}
