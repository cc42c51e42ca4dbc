import { Button, Form, Input } from 'antd';
import { useState } from 'react';
import { AlertRuleService, type DailySummary } from '@proto/alert_rule_pb';
import { call, useRead } from '@/api/queries';
import { DestinationsInput } from '@/channels/Destinations';
import { FormDialog } from '@/forms/FormDialog';
import { browserZone, ZoneSelect } from '@/forms/ZoneSelect';
import { useText } from '@/i18n/translate';
import { useUser } from '@/session/session';
import { Loaded } from '@/widgets/Loaded';
import { Panel } from '@/widgets/Panel';

const methods = AlertRuleService.method;

type Values = Pick<DailySummary, 'alertList' | 'time' | 'timeZone'>;

function valuesOf({ alertList, time, timeZone }: DailySummary): Values {
  return { alertList, time: time || '09:00', timeZone: alertList.length ? timeZone || 'UTC' : browserZone };
}

export function DailySummaryPanel() {
  const { t } = useText();
  const { canEditAll } = useUser();
  const [isEditing, setEditing] = useState(false);
  const query = useRead(methods.getDailySummary, {});
  const edit = canEditAll && (
    <Button size="small" onClick={() => setEditing(true)}>
      {t('summary.set')}
    </Button>
  );
  return (
    <Panel title={t('summary.title')} actions={edit}>
      <Loaded query={query}>
        {(summary) => {
          const { alertList, time, timeZone: zone } = valuesOf(summary);
          return (
            <>
              <p className={alertList.length ? 'wrap' : 'muted'}>
                {alertList.length ? t('summary.on', { time, zone, to: alertList.join(', ') }) : t('summary.off')}
              </p>
              {isEditing && (
                <FormDialog
                  title={t('summary.title')}
                  initialValues={valuesOf(summary)}
                  onSubmit={(dailySummary: Values) => call(methods.updateDailySummary, { dailySummary })}
                  onClose={() => setEditing(false)}
                >
                  <Form.Item name="alertList" label={t('summary.to')} extra={t('summary.toHint')}>
                    <DestinationsInput />
                  </Form.Item>
                  <div className="columns">
                    <Form.Item name="time" label={t('field.time')}>
                      <Input type="time" />
                    </Form.Item>
                    <Form.Item name="timeZone" label={t('schedule.timeZone')}>
                      <ZoneSelect />
                    </Form.Item>
                  </div>
                </FormDialog>
              )}
            </>
          );
        }}
      </Loaded>
    </Panel>
  );
}
