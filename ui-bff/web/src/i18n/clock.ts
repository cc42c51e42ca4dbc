/** Tells an instant's date, as `2026-03-01`, and its hour, as `08:00`, in a time zone. */
export function clockIn(timeZone: string) {
  // The master also knows zones such as `UTC+8`, which browsers do not.
  const [, sign, hours, minutes = '0'] = /^(?:UTC|GMT|UT)?([+-])(\d\d?)(?::?(\d\d))?$/.exec(timeZone) ?? [];
  const shift = sign ? Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000 : 0;
  const zone = sign || ['', 'Z', 'UT'].includes(timeZone) ? 'UTC' : timeZone;
  // Swedish writes dates as ISO 8601 does.
  const format = new Intl.DateTimeFormat('sv-SE', { timeZone: zone, dateStyle: 'short', timeStyle: 'short' });
  return (milliseconds: number) => {
    const [date = '', hour = ''] = format.format(milliseconds + shift).split(' ');
    return { date, hour };
  };
}
