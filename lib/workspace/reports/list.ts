import { type Standing, standingsOf } from '../../campaign/standing';
import type { Scope } from '../../report/report';
import type { Subject } from '../../report/subject';
import { listSubjects } from '../../store/presentations';
import { tallyRuns } from '../../store/reviews';
import type { Workspace } from '../workspace';
import { kindOf, titleOf } from './scope';

const PER_PAGE = 25;

export interface ReportsPage {
  subjects: (Subject & { title: string; kind: Scope['kind']; standings: Standing[] })[];
  hasOlder: boolean;
}

export async function reportsPage({ database }: Workspace, page: number): Promise<ReportsPage> {
  const found = await listSubjects(database, { skip: (page - 1) * PER_PAGE, take: PER_PAGE + 1 });
  const subjects: ReportsPage['subjects'] = [];
  for (const subject of found.slice(0, PER_PAGE)) {
    const standings = standingsOf(await tallyRuns(database, { campaign: subject.id }));
    subjects.push({ ...subject, title: titleOf(subject), kind: kindOf(subject), standings });
  }
  return { subjects, hasOlder: found.length > PER_PAGE };
}
