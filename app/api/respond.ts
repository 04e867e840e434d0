/** `name` goes into a header, so it must be HarmFlow's own and never a user's text. */
export const download = (name: string, type: string, body: string): Response =>
  new Response(body, {
    headers: { 'content-type': `${type}; charset=utf-8`, 'content-disposition': `attachment; filename="${name}"` },
  });

export const missing = (error: string): Response => Response.json({ error }, { status: 404 });
