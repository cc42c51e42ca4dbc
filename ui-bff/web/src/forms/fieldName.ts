export function camelCase(name: string) {
  return name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/**
 * The form field for a problem's path: `check.alert_list[1]` gives `alertList`. Forms use the records' own names, with
 * the parent's in front where two are alike: `escalation.alert_list` gives `escalationAlertList`.
 */
export function fieldName(path: string, fields: string[]): string | undefined {
  return path
    .split('.')
    .map((part) => part.replace(/\[.*/, ''))
    .flatMap((part, index, parts) => [part, `${parts[index - 1] ?? ''}_${part}`])
    .map(camelCase)
    .findLast((name) => fields.includes(name));
}
