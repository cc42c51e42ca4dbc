/** The form field for a problem's path: `check.alert_list[1]` gives `alertList`. Forms use the records' own names. */
export function fieldName(path: string, fields: string[]): string | undefined {
  return path
    .split('.')
    .map((part) => part.replace(/\[.*/, '').replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase()))
    .findLast((part) => fields.includes(part));
}
