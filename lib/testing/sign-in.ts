/**
 * Opens the sign-in address that the command printed, as a browser would. `cookie` is for a request's header, and
 * `admit` signs in a Playwright context.
 */
export async function signInWithPrintedAddress(printed) {
  const address = new URL(printed).origin;
  const [cookie] = (await fetch(printed, { redirect: 'manual' })).headers.getSetCookie()[0].split(';');
  const [name, value] = cookie.split('=');
  const admit = (context) => context.addCookies([{ name, value, url: address, httpOnly: true, sameSite: 'Lax' }]);
  return { address, cookie, admit };
}
