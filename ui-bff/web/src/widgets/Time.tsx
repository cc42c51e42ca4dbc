import { timestampDate, timestampMs, type Timestamp } from '@bufbuild/protobuf/wkt';
import { useEffect, useState } from 'react';
import { formatAgo, formatDuration, formatTime, NONE } from '@/i18n/format';
import { useText } from '@/i18n/translate';

/** A time in the browser's zone, to the minute or, if `exact`, to the second. */
export function Time({ value, exact }: { value: Timestamp | undefined; exact?: boolean }) {
  if (!value) return NONE;
  const iso = timestampDate(value).toISOString();
  return (
    <time className="figure" dateTime={iso} title={iso}>
      {formatTime(value)}
      {exact && iso.slice(16, 19)}
    </time>
  );
}

export function Elapsed({ from, to }: { from: Timestamp | undefined; to: Timestamp | undefined }) {
  const { language } = useText();
  return (
    <span className="figure">{from && to ? formatDuration(language, timestampMs(to) - timestampMs(from)) : NONE}</span>
  );
}

export function Ago({ value }: { value: Timestamp | undefined }) {
  return value ? <Distance key={value.seconds} value={value} /> : NONE;
}

function Distance({ value }: { value: Timestamp }) {
  const { language } = useText();
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 15_000);
    return () => clearInterval(timer);
  }, []);
  return (
    <time className="figure" dateTime={timestampDate(value).toISOString()} title={formatTime(value)}>
      {formatAgo(language, value, now)}
    </time>
  );
}
