import { Button, Form, Input } from 'antd';
import { Link } from 'react-router';
import { IncidentEvent_Kind as Kind, IncidentService, type Incident, type IncidentEvent } from '@proto/incident_pb';
import { call } from '@/api/queries';
import { useSubmit } from '@/forms/useSubmit';
import { useText } from '@/i18n/translate';
import { useUser } from '@/session/session';
import { paths } from '@/shell/paths';
import type { Tone } from '@/widgets/Badge';
import { Panel } from '@/widgets/Panel';
import { Time } from '@/widgets/Time';
import './timeline.css';

const tones: Partial<Record<Kind, Tone>> = {
  [Kind.OPENED]: 'fail',
  [Kind.WORSENED]: 'fail',
  [Kind.ESCALATED]: 'warn',
  [Kind.ACKNOWLEDGED]: 'accent',
  [Kind.RECOVERED]: 'pass',
  [Kind.RESOLVED]: 'pass',
};

// The text of these completes their sentence. That of the others is someone's own words.
const inline = [Kind.ALERTED, Kind.REPEATED, Kind.ESCALATED, Kind.ASSIGNED];

function Entry({ event: { kind, createTime, actor, text, resultId } }: { event: IncidentEvent }) {
  const { t, label } = useText();
  const isInline = inline.includes(kind);
  return (
    <li className={`tone-${tones[kind] ?? 'muted'}`}>
      <div className="row spread" style={{ rowGap: 0 }}>
        <span className="wrap">
          {actor && <strong>{actor} </strong>}
          {kind === Kind.ASSIGNED && !text ? t('incident.unassigned') : label('event', Kind, kind)}
          {isInline && <strong> {text}</strong>}
        </span>
        <span className="row muted small">
          {resultId > 0n && <Link to={paths.result(resultId)}>{t('incident.result')}</Link>}
          <Time value={createTime} />
        </span>
      </div>
      {text && !isInline && <p className="comment verbatim">{text}</p>}
    </li>
  );
}

function CommentForm({ incidentId }: { incidentId: bigint }) {
  const { t } = useText();
  const [form] = Form.useForm<{ comment: string }>();
  const submit = useSubmit(form, async ({ comment }) => {
    await call(IncidentService.method.commentOnIncident, { incidentId, comment });
    form.resetFields();
  });
  return (
    <Form {...submit.formProps}>
      <Form.Item name="comment" rules={[{ required: true, whitespace: true }]} style={{ marginBottom: 8 }}>
        <Input.TextArea aria-label={t('incident.comment')} placeholder={t('incident.commentHint')} rows={2} />
      </Form.Item>
      {submit.alert}
      <div className="row end">
        <Button htmlType="submit" loading={submit.isPending}>
          {t('incident.addComment')}
        </Button>
      </div>
    </Form>
  );
}

export function Timeline({ incident }: { incident: Incident }) {
  const { t } = useText();
  const { canEditIn } = useUser();
  return (
    <Panel title={t('incident.timeline')}>
      <ol className="plain timeline">
        {incident.timeline.map((event, index) => (
          <Entry key={index} event={event} />
        ))}
      </ol>
      {canEditIn(incident.dataSourceName) && <CommentForm incidentId={incident.id} />}
    </Panel>
  );
}
