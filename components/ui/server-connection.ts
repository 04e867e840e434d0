import { delay } from 'es-toolkit';

const PROBE_MS = 1000;
/** What a reverse proxy answers while the server behind it is away. */
const PROXY_FAULTS = [502, 503, 504];

const listeners = new Set<() => void>();
let isAway = false;
let probing: Promise<boolean> | undefined;

export const isServerAway = (): boolean => isAway;

export function subscribeToServerConnection(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function setAway(value: boolean): void {
  if (isAway === value) return;
  isAway = value;
  for (const listener of listeners) listener();
}

/** Asks for the icon, which needs no sign-in and no database. */
const doesServerAnswer = (): Promise<boolean> =>
  fetch('/icon.svg', { method: 'HEAD', cache: 'no-store' }).then(
    ({ status }) => !PROXY_FAULTS.includes(status),
    () => false,
  );

async function probeUntilAnswered(): Promise<boolean> {
  while (!(await doesServerAnswer())) {
    setAway(true);
    await delay(PROBE_MS);
  }
  const wasAway = isAway;
  setAway(false);
  return wasAway;
}

/** Resolves once the server answers, with whether it was away. All who wait share one probe. */
export function waitForServer(): Promise<boolean> {
  probing ??= probeUntilAnswered().finally(() => {
    probing = undefined;
  });
  return probing;
}

/** Repeats a read that failed because the server was away. Never for a write, which may have taken effect. */
export async function readAcrossRestarts<Value>(read: () => Promise<Value>): Promise<Value> {
  for (let hasFailed = false; ; hasFailed = true) {
    try {
      return await read();
    } catch (error) {
      // A first failure is repeated even if the server answers, since it may have come back already.
      if (!(await waitForServer()) && hasFailed) throw error;
    }
  }
}

/** A `fetch` for reads. With `whole`, it also waits for the body, so that an answer that is cut off is asked for again. */
export const fetchAcrossRestarts = (send: () => Promise<Response>, { whole = true } = {}): Promise<Response> =>
  readAcrossRestarts(async () => {
    let response = await send();
    while (PROXY_FAULTS.includes(response.status) && (await waitForServer())) response = await send();
    if (whole) await response.clone().arrayBuffer();
    return response;
  });

function isCurrentPage(address: string): boolean {
  const [asked, shown] = [new URL(address, location.href), new URL(location.href)];
  asked.searchParams.delete('_rsc');
  return asked.pathname === shown.pathname && `${asked.searchParams}` === `${shown.searchParams}`;
}

/**
 * Makes the router's requests for pages wait for the server. When one fails, Next loads the address anew, which shows the
 * browser's error page and loses what was typed. Next's own `useOffline` is not used, because it also repeats server
 * actions, which could start a paid campaign twice.
 */
export function holdPageRequestsWhileAway(): void {
  const send = globalThis.fetch;
  globalThis.fetch = (input, init) => {
    const headers = new Headers(init?.headers);
    const isPage = headers.has('rsc') && !headers.has('next-router-prefetch') && (init?.method ?? 'GET') === 'GET';
    // A refresh replaces what is on show, so it must arrive whole. A new page may still stream.
    return isPage
      ? fetchAcrossRestarts(() => send(input, init), { whole: isCurrentPage(String(input)) })
      : send(input, init);
  };
}
