/** Does for `npm run dev` what `harmflow serve` does around the built app. */
export async function register(): Promise<void> {
  if (process.env.NODE_ENV === 'development' && process.env.NEXT_RUNTIME === 'nodejs') {
    const [{ createSignInUrl: createSignInAddress }, { tagRequestsWithPeerAccount: labelPeers }] = [
      await import('./lib/access/sign-in-codes'),
      await import('./lib/access/peer'),
    ];
    const port = Number(process.env.PORT);
    labelPeers(port);
    console.log(`HarmFlow is at ${createSignInAddress(`http://127.0.0.1:${port}`)}`);
  }
}
