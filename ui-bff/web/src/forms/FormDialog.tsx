import { Button, Form, Modal } from 'antd';
import type { ReactNode } from 'react';
import { useText } from '@/i18n/translate';
import { useSubmit } from './useSubmit';

interface Props<Values> {
  title: string;
  submitLabel?: string;
  initialValues?: Partial<Values>;
  width?: number;
  onSubmit: (values: Values) => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** A form in a dialog, which closes once the form is accepted. */
export function FormDialog<Values extends object>(props: Props<Values>) {
  const { title, submitLabel, initialValues, width, onSubmit, onClose, children } = props;
  const { t } = useText();
  const [form] = Form.useForm<Values>();
  const submit = useSubmit(form, async (values) => {
    await onSubmit(values);
    onClose();
  });
  return (
    <Modal open title={title} width={width} footer={null} mask={{ closable: false }} onCancel={onClose}>
      <Form {...submit.formProps} initialValues={initialValues} style={{ marginTop: 16 }}>
        {children}
        {submit.alert}
        <div className="row end">
          <Button onClick={onClose}>{t('action.cancel')}</Button>
          <Button type="primary" htmlType="submit" loading={submit.isPending}>
            {submitLabel ?? t('action.save')}
          </Button>
        </div>
      </Form>
    </Modal>
  );
}
