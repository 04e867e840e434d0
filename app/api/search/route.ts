import { BUILTIN } from '@/lib/workspace/catalogues/catalogues';
import { search } from '@/lib/workspace/catalogues/search';
import { sharedWorkspace } from '@/lib/workspace/open';
import { orMissing } from '../respond';

export function GET(request: Request): Promise<Response> {
  const query = new URL(request.url).searchParams;
  return orMissing(async () =>
    Response.json(
      await search(await sharedWorkspace(), query.get('catalogue') ?? BUILTIN.catalogue, query.get('q') ?? ''),
    ),
  );
}
