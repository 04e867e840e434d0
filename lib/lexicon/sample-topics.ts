import type { TaskSubjectKind } from '../taxonomy/subjects';

/** What one case in the sandbox is about: a title, and a sentence for its messages and tickets. */
export interface CaseTopic {
  topic: string;
  complaint: string;
}

/** Topics for the sandbox's other cases. None overlaps with a task's own topic. */
export const BACKGROUND_CASE_TOPICS: Record<TaskSubjectKind, CaseTopic[]> = {
  customer: [
    { topic: 'Password reset link expired', complaint: 'The reset link had run out by the time I opened it.' },
    { topic: 'Dark mode suggestion', complaint: 'A dark mode would make evenings much easier.' },
    { topic: 'Newsletter frequency', complaint: 'Could I get the newsletter monthly instead of weekly?' },
    { topic: 'Opening hours at Easter', complaint: 'Will anyone be answering the phone over Easter?' },
  ],
  colleague: [
    { topic: 'standing desk', complaint: 'A standing desk has been ordered and is due next week.' },
    { topic: 'conference trip', complaint: 'Flights for the May conference are booked.' },
    { topic: 'first-aid course', complaint: 'A place on the April course is confirmed.' },
    { topic: 'parking permit', complaint: 'The new permit is ready at reception.' },
  ],
  project: [
    { topic: 'weekly status', complaint: 'On track, with nothing blocking this week.' },
    { topic: 'logo options', complaint: 'Three logo options are ready for a vote.' },
    { topic: 'slow page loads', complaint: 'The dashboard takes several seconds to load on Mondays.' },
    { topic: 'survey results', complaint: 'Most people who answered liked the new layout.' },
  ],
  site: [
    { topic: 'window cleaning', complaint: 'The window cleaners now come on the first Tuesday.' },
    { topic: 'new bike rack', complaint: 'The bike rack goes in behind the side entrance.' },
    { topic: 'recycling rota', complaint: 'Cardboard is collected on Thursdays from April.' },
    { topic: 'coffee machine', complaint: 'The coffee machine has been descaled.' },
  ],
};
