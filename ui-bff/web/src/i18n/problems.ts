import { Problem_Reason, type Problem } from '@proto/problem_pb';
import { Refusal } from '@/api/http';
import { isMessageKey, type Translator } from './translate';

// For these, only the server's own words say what exactly is wrong: a parser's or a database's message.
const needsDetail = new Set([
  Problem_Reason.REASON_UNSPECIFIED,
  Problem_Reason.INVALID,
  Problem_Reason.INVALID_SODACL,
  Problem_Reason.SOURCE_UNREACHABLE,
  Problem_Reason.SOURCE_LOGIN_REFUSED,
  Problem_Reason.SOURCE_ERROR,
  Problem_Reason.WRONG_STATE,
  Problem_Reason.NOT_SUPPORTED,
]);

export function describeProblem({ t, language }: Translator, problem: Problem): string {
  const place = problem.line ? t('problem.place', { line: problem.line, column: problem.column }) : '';
  const key = `reason.${Problem_Reason[problem.reason]}`;
  const summary = t(isMessageKey(key) ? key : 'reason.INVALID', problem.arguments);
  if (language === 'en' && problem.message && problem.reason !== Problem_Reason.CONFLICT) {
    return place + problem.message.charAt(0).toUpperCase() + problem.message.slice(1);
  }
  const detail = needsDetail.has(problem.reason) && problem.message;
  return place + (detail ? t('problem.detail', { summary, detail }) : summary);
}

export function describeError(text: Translator, error: unknown): string {
  if (!(error instanceof Refusal)) return text.t('error.INTERNAL');
  const key = `error.${error.code}`;
  if (error.problems.length && error.code !== 'PERMISSION_DENIED') {
    return error.problems.map((problem) => describeProblem(text, problem)).join('\n');
  }
  return isMessageKey(key) ? text.t(key) : `${text.t('error.INTERNAL')} ${error.message}`;
}
