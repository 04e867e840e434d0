import { SIGNED_OUT_MESSAGE } from '@/lib/access/sign-in';

export const NO_ANSWER_MESSAGE = 'HarmFlow did not answer. See the terminal where it runs.';

const REVOKE_DELAY_MS = 60_000;

/** Returns a successful response. Any other is thrown as a sentence, which says so if the sign-in has ended. */
export async function assertServerAnswered(response?: Response): Promise<Response> {
  if (response?.ok) return response;
  if (response?.status === 401) throw new Error(SIGNED_OUT_MESSAGE);
  const answer = await response?.json().catch(() => undefined);
  throw new Error(answer?.error ?? NO_ANSWER_MESSAGE);
}

export const fetchFromServer = async (path: string, init?: RequestInit): Promise<Response> =>
  assertServerAnswered(await fetch(path, init).catch(() => undefined));

/** Saves what a route answers, under the name that it gives. A plain link could show neither the wait nor an error. */
export async function downloadFromServer(path: string): Promise<void> {
  const response = await fetchFromServer(path);
  const [, download = ''] = response.headers.get('content-disposition')?.match(/filename="([^"]*)"/) ?? [];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_DELAY_MS);
}
