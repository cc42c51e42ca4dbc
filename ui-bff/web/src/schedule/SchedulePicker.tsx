import { timestampDate } from '@bufbuild/protobuf/wkt';
import { Input, Select } from 'antd';
import { useState } from 'react';
import { DatasetService } from '@proto/dataset_pb';
import { useRead } from '@/api/queries';
import { describeError } from '@/i18n/problems';
import { useText } from '@/i18n/translate';
import { useDebounced } from '@/widgets/useDebounced';
import { dailyAt, dailyTime, presets } from './presets';

interface Props {
  id?: string;
  value?: string;
  onChange?: (schedule: string) => void;
  timeZone: string;
}

function NextRuns({ schedule, timeZone }: { schedule: string; timeZone: string }) {
  const text = useText();
  const scheduleInterval = useDebounced(schedule, 400);
  const query = useRead(DatasetService.method.previewSchedule, { scheduleInterval, timeZone });
  if (query.isError) return <p className="problem">{describeError(text, query.error)}</p>;
  return (
    <div className="code small" style={{ minHeight: 142 }}>
      <span className="muted">{text.t('schedule.next', { timeZone })}</span>
      <ol className="figure plain">
        {query.data?.runTimes.map((time) => (
          <li key={time.seconds}>{formatInZone(text.language, timestampDate(time), timeZone)}</li>
        ))}
      </ol>
    </div>
  );
}

function formatInZone(language: string, time: Date, timeZone: string) {
  try {
    return time.toLocaleString(language, { timeZone, dateStyle: 'full', timeStyle: 'short', hourCycle: 'h23' });
  } catch {
    // The server knows some zones that browsers do not.
    return time.toISOString();
  }
}

export function SchedulePicker({ id, value = '@daily', onChange, timeZone }: Props) {
  const { t } = useText();
  const [wantsCron, setWantsCron] = useState(false);
  const time = dailyTime(value);
  const mode = wantsCron ? 'cron' : (presets.find((preset) => preset === value) ?? (time ? 'time' : 'cron'));

  function choose(choice: string) {
    setWantsCron(choice === 'cron');
    onChange?.(choice.startsWith('@') ? choice : dailyAt(time ?? '08:00'));
  }

  return (
    <div className="stack" style={{ gap: 8 }}>
      <div className="row end">
        <Select<string>
          id={id}
          style={{ flex: 1 }}
          value={mode}
          onChange={choose}
          options={[...presets, 'time' as const, 'cron' as const].map((choice) => ({
            value: choice,
            label: t(`schedule.${choice}`),
          }))}
        />
        {mode === 'time' && (
          <Input
            type="time"
            style={{ flex: 1 }}
            aria-label={t('schedule.time')}
            value={time}
            onChange={(event) => onChange?.(dailyAt(event.target.value))}
          />
        )}
        {mode === 'cron' && (
          <Input
            style={{ flex: 1 }}
            aria-label={t('schedule.cron')}
            value={value}
            onChange={(event) => {
              setWantsCron(true);
              onChange?.(event.target.value);
            }}
          />
        )}
      </div>
      <NextRuns schedule={value} timeZone={timeZone} />
    </div>
  );
}
