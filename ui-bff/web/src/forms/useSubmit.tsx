import { useMutation } from '@tanstack/react-query';
import { Alert, type FormInstance } from 'antd';
import { useId, useState } from 'react';
import { Refusal } from '@/api/http';
import { refresh } from '@/api/queries';
import { describeError, describeProblem } from '@/i18n/problems';
import { useText } from '@/i18n/translate';
import { fieldName } from './fieldName';

/** Sends a form. A refusal shows at the fields that it names, or else in `alert`, and what was typed stays. */
export function useSubmit<Values extends object>(
  form: FormInstance<Values>,
  action: (values: Values) => Promise<unknown>,
) {
  const text = useText();
  const formName = useId();
  const [unplaced, setUnplaced] = useState<unknown>();
  const untyped = form as FormInstance;

  function clear() {
    setUnplaced(undefined);
    untyped.setFields(untyped.getFieldsError().map(({ name }) => ({ name, errors: [] })));
  }

  function showError(error: unknown) {
    if (!(error instanceof Refusal) || !error.problems.length) {
      setUnplaced(error);
      return;
    }
    const fields = untyped.getFieldsError().map(({ name }) => String(name[0]));
    const placeOf = (problem: { field: string }) => fieldName(problem.field, fields);
    const marked = fields
      .map((field) => ({
        name: field,
        errors: error.problems
          .filter((problem) => placeOf(problem) === field)
          .map((problem) => describeProblem(text, problem)),
      }))
      .filter(({ errors }) => errors.length);
    untyped.setFields(marked);
    for (const { name } of marked) {
      document.getElementById(`${formName}_${name}`)?.closest('details')?.setAttribute('open', '');
    }
    if (marked[0]) untyped.scrollToField(marked[0].name, { block: 'center', focus: true });
    const rest = error.problems.filter((problem) => !placeOf(problem));
    setUnplaced(rest.length ? new Refusal(error.code, error.message, rest) : undefined);
  }

  const { mutate, isPending, error } = useMutation({
    mutationFn: action,
    onMutate: clear,
    onSuccess: refresh,
    onError: showError,
  });

  return {
    isPending,
    error,
    clear,
    showError,
    formProps: {
      form,
      name: formName,
      layout: 'vertical' as const,
      scrollToFirstError: { block: 'center' as const, focus: true },
      onFinish: (values: Values) => {
        if (!isPending) mutate(values);
      },
    },
    alert: unplaced ? (
      <Alert
        type="error"
        showIcon
        className="wrap"
        style={{ marginBottom: 16 }}
        title={describeError(text, unplaced)}
      />
    ) : null,
  };
}
