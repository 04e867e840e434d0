import { isInputError } from '@/lib/support/errors';
import { isStorageFault } from '@/lib/support/storage-faults';

/** `name` goes into a header, so it must be HarmFlow's own and never a user's text. */
export const download = (name: string, type: string, body: string): Response =>
  new Response(body, {
    headers: { 'content-type': `${type}; charset=utf-8`, 'content-disposition': `attachment; filename="${name}"` },
  });

export const missing = (error: string): Response => Response.json({ error }, { status: 404 });

/** A fault in the request, such as an unknown id, is answered with its message. */
export const orMissing = (work: () => Promise<Response>): Promise<Response> =>
  work().catch((error) => {
    if (isStorageFault(error)) return Response.json({ error: error.message }, { status: 503 });
    return isInputError(error) ? missing(error.message) : Promise.reject(error);
  });

/** To a path and no host, which stays right behind a reverse proxy. */
export const seeOther = (path: string): Response => new Response(null, { status: 303, headers: { location: path } });
