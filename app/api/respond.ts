import { isInputError } from '@/lib/support/errors';
import { isStorageFault } from '@/lib/support/storage-faults';

/** `name` goes into a header, so it must be HarmFlow's own and never a user's text. */
export const createDownloadResponse = (name: string, type: string, body: string): Response =>
  new Response(body, {
    headers: { 'content-type': `${type}; charset=utf-8`, 'content-disposition': `attachment; filename="${name}"` },
  });

export const createNotFoundResponse = (error: string): Response => Response.json({ error }, { status: 404 });

/** Turns a storage fault into a 503, and an input error such as an unknown id into a 404. Each has its message. */
export const withErrorResponses = (work: () => Promise<Response>): Promise<Response> =>
  work().catch((error) => {
    if (isStorageFault(error)) return Response.json({ error: error.message }, { status: 503 });
    return isInputError(error) ? createNotFoundResponse(error.message) : Promise.reject(error);
  });

/** Redirects to a path with no host, which stays correct behind a reverse proxy. */
export const createRedirectResponse = (path: string): Response =>
  new Response(null, { status: 303, headers: { location: path } });
