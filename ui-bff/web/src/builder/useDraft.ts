import { useEffect, useEffectEvent, useState } from 'react';
import { AuthoringService, type ParseRuleResponse } from '@proto/authoring_pb';
import type { Problem } from '@proto/problem_pb';
import type { Rule } from '@proto/rule_pb';
import { call } from '@/api/queries';

/** The last thing that the user changed: the form, or the text. The other one follows it. */
export type Edit = { rule: Rule } | { text: string };

interface Synced {
  edit?: Edit;
  text: string;
  rule?: Rule;
  /** What the form still lacks. */
  formProblems: Problem[];
  parsed?: ParseRuleResponse;
  error?: unknown;
}

const PAUSE = 200;
const { parseRule, printRule } = AuthoringService.method;

/** Only the master converts between the form and SodaCL, so the two cannot drift apart. */
async function convert(edit: Edit, datasetName: string): Promise<Synced> {
  const { checkYml, problems } = 'rule' in edit ? await call(printRule, edit) : { checkYml: edit.text, problems: [] };
  const parsed = problems.length || !checkYml.trim() ? undefined : await call(parseRule, { checkYml, datasetName });
  return { edit, text: checkYml, rule: 'rule' in edit ? edit.rule : parsed?.rule, formProblems: problems, parsed };
}

export function useDraft(start: Edit, datasetName: string) {
  const [edit, setEdit] = useState(start);
  const [synced, setSynced] = useState<Synced>({ text: '', formProblems: [] });

  // Half-typed text has no rule. The last one stays on show, so that the form does not flicker.
  const accept = useEffectEvent((next: Synced) => setSynced({ ...next, rule: next.rule ?? synced.rule }));
  const fail = useEffectEvent((error: unknown) => setSynced({ ...synced, error }));

  useEffect(() => {
    let isLatest = true;
    const timer = setTimeout(() => {
      convert(edit, datasetName).then(
        (next) => isLatest && accept(next),
        (error: unknown) => isLatest && fail(error),
      );
    }, PAUSE);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  }, [edit, datasetName]);

  const isInStep = synced.edit === edit;
  return {
    ...synced,
    isInStep,
    rule: 'rule' in edit ? edit.rule : synced.rule,
    text: 'text' in edit ? edit.text : synced.text,
    /** While the form does not say what the text says, a change to it would throw the text away. */
    isFormStale: 'text' in edit && !(isInStep && synced.parsed?.rule),
    change: setEdit,
    /** The draft as it is this instant, without waiting for the pause. */
    settle: () => (isInStep ? Promise.resolve(synced) : convert(edit, datasetName)),
  };
}

export type Draft = ReturnType<typeof useDraft>;
