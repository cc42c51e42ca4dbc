import { Button, Form } from 'antd';
import { useState } from 'react';
import { SeriesService } from '@proto/series_pb';
import { call } from '@/api/queries';
import { DatesInput } from '@/forms/DatesInput';
import { FormDialog } from '@/forms/FormDialog';
import { useText } from '@/i18n/translate';
import { useAttempt } from '@/widgets/useAttempt';

const { getHolidays, setHolidays } = SeriesService.method;

export function HolidaysButton({ datasetName }: { datasetName: string }) {
  const { t } = useText();
  const attempt = useAttempt();
  const [saved, setSaved] = useState<string[]>();
  const open = async () => setSaved((await call(getHolidays, { datasetName })).dates);
  return (
    <>
      <Button onClick={() => void attempt(open)}>{t('series.holidays')}</Button>
      {saved && (
        <FormDialog
          title={t('series.holidays')}
          initialValues={{ dates: saved }}
          onSubmit={({ dates }: { dates: string[] }) => call(setHolidays, { datasetName, dates })}
          onClose={() => setSaved(undefined)}
        >
          <Form.Item name="dates" label={t('series.dates')} extra={t('series.holidaysHint')}>
            <DatesInput autoFocus />
          </Form.Item>
        </FormDialog>
      )}
    </>
  );
}
