/** The names in `{{...}}`, but for `table`, which the master fills in. */
export function blanksIn(checkYml: string): string[] {
  const names = [...checkYml.matchAll(/\{\{\s*(\w+)\s*}}/g)].map(([, name = '']) => name);
  return [...new Set(names)].filter((name) => name !== 'table');
}
