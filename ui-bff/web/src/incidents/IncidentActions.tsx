import { AutoComplete, Button, Form, Input } from 'antd';
import { useState } from 'react';
import { Incident_State as State, IncidentService, type Incident } from '@proto/incident_pb';
import { call } from '@/api/queries';
import { FormDialog } from '@/forms/FormDialog';
import { useText } from '@/i18n/translate';
import { useUser } from '@/session/session';
import { SilenceDialog } from '@/silences/SilenceDialog';
import { ActionButton } from '@/widgets/ActionButton';

const methods = IncidentService.method;

export function IncidentActions({ incident }: { incident: Incident }) {
  const { t } = useText();
  const user = useUser();
  const [dialog, setDialog] = useState<'assign' | 'resolve' | 'silence'>();
  const close = () => setDialog(undefined);
  const { id: incidentId, state, assignee, owner } = incident;
  const people = [...new Set([user.name, owner])].filter(Boolean).map((value) => ({ value }));
  return (
    <>
      <Button onClick={() => setDialog('assign')}>{t('incident.assign')}</Button>
      {state !== State.RESOLVED && (
        <>
          <Button onClick={() => setDialog('silence')}>{t('silence.action')}</Button>
          <Button type={state === State.OPEN ? 'default' : 'primary'} onClick={() => setDialog('resolve')}>
            {t('incident.resolve')}
          </Button>
        </>
      )}
      {state === State.OPEN && (
        <ActionButton type="primary" action={() => call(methods.acknowledgeIncident, { incidentId })}>
          {t('incident.acknowledge')}
        </ActionButton>
      )}
      {dialog === 'assign' && (
        <FormDialog
          title={t('incident.assign')}
          initialValues={{ assignee }}
          onSubmit={(values: { assignee?: string }) =>
            call(methods.assignIncident, { incidentId, assignee: values.assignee?.trim() })
          }
          onClose={close}
        >
          <Form.Item name="assignee" label={t('incident.assignee')} extra={t('incident.assigneeHint')}>
            <AutoComplete autoFocus showSearch={{ filterOption: true }} options={people} />
          </Form.Item>
        </FormDialog>
      )}
      {dialog === 'resolve' && (
        <FormDialog
          title={t('incident.resolve')}
          submitLabel={t('incident.resolve')}
          onSubmit={({ comment }: { comment?: string }) => call(methods.resolveIncident, { incidentId, comment })}
          onClose={close}
        >
          <Form.Item name="comment" label={t('incident.whatWasDone')} extra={t('incident.resolveHint')}>
            <Input.TextArea autoFocus rows={3} placeholder={t('field.optional')} />
          </Form.Item>
        </FormDialog>
      )}
      {dialog === 'silence' && <SilenceDialog about={incident} onClose={close} />}
    </>
  );
}
