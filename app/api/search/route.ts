import { BUILTIN_CATALOGUE } from '@/lib/workspace/catalogues/catalogues';
import { searchCatalogue } from '@/lib/workspace/catalogues/search';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { withErrorResponses } from '../respond';

export function GET(request: Request): Promise<Response> {
  const query = new URL(request.url).searchParams;
  return withErrorResponses(async () =>
    Response.json(
      await searchCatalogue(
        await getSharedWorkspace(),
        query.get('catalogue') ?? BUILTIN_CATALOGUE.catalogue,
        query.get('q') ?? '',
      ),
    ),
  );
}
