import type { LearningReply, LearningRequest } from '../protocol/learning-messages';
import type { Learning } from './learning';

/** Does what the editor asks about corrections or fine-tuning, and gives the last reply. */
export async function serveLearning(
  learning: Learning,
  request: LearningRequest,
  reply: (message: LearningReply) => void,
): Promise<LearningReply> {
  const [{ corrections }, { id }] = [learning, request];
  const changed = async (count: Promise<number>): Promise<LearningReply> => ({
    type: 'changed',
    id,
    count: await count,
  });
  switch (request.type) {
    case 'correct':
      return changed(corrections.correct(request));
    case 'listCorrections':
      return { type: 'corrections', id, corrections: await corrections.list() };
    case 'deleteCorrections':
      return changed(corrections.delete(request.ids));
    case 'exportCorrections':
      return changed(corrections.export(request.path));
    case 'importCorrections':
      return changed(corrections.import(request.path));
    case 'reset':
      return changed(corrections.reset());
    case 'finetune':
      return {
        type: 'tuned',
        id,
        report: await learning.fineTune((progress) => reply({ type: 'tuning', id, ...progress })),
      };
  }
}
