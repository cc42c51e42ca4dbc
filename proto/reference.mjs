// Writes docs/api-reference.md from the protos. With --check it only fails if that page is out of date.
// The usual generators leave out custom options, and so would not say who may make each call.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const page = path('../docs/api-reference.md');
const command = 'node proto/reference.mjs';
const prefix = '.assay.v1.';
const callers = {
  ACCESS_PUBLIC: 'anyone',
  ACCESS_VIEWER: 'viewer',
  ACCESS_EDITOR: 'editor',
  ACCESS_ADMIN: 'admin',
  ACCESS_WORKER: 'worker',
};
// A comment is found by the field numbers of descriptor.proto that lead to its subject.
const inFile = { messages: 4, enums: 5, services: 6 };
const inMessage = { messages: 3, enums: 4 };
const members = 2;

const image = execFileSync(
  path('../ui-bff/web/node_modules/.bin/buf'),
  ['build', path('.'), '--exclude-imports', '-o', '-#format=json'],
  { encoding: 'utf8', maxBuffer: 1 << 26 },
);
const files = JSON.parse(image).file.sort((one, other) => (one.name < other.name ? -1 : 1));

const anchor = (heading) => heading.toLowerCase().replaceAll('.', '');
const link = (heading) => `[${heading}](#${anchor(heading)})`;
const typeLink = (name) => (name.startsWith(prefix) ? link(name.slice(prefix.length)) : name.slice(1));
const row = (cells) => `| ${cells.map((cell) => String(cell).replaceAll('|', '\\|')).join(' | ')} |`;
const table = (head, rows) =>
  rows.length > 0 && [row(head), `|${'---|'.repeat(head.length)}`, ...rows.map(row)].join('\n');

function typeOf(field, message) {
  const entry = message.nestedType?.find(
    (nested) => nested.options?.mapEntry && field.typeName?.endsWith(`.${message.name}.${nested.name}`),
  );
  if (entry) {
    return `map from ${entry.field.map((part) => typeOf(part, entry)).join(' to ')}`;
  }
  const name = field.typeName ? typeLink(field.typeName) : field.type.replace('TYPE_', '').toLowerCase();
  if (field.label === 'LABEL_REPEATED') {
    return `repeated ${name}`;
  }
  if (field.proto3Optional) {
    return `optional ${name}`;
  }
  return field.oneofIndex === undefined ? name : `${name}, one of \`${message.oneofDecl[field.oneofIndex].name}\``;
}

function describeFile(file) {
  const comments = new Map(
    file.sourceCodeInfo.location.map((place) => [
      String(place.path),
      `${place.leadingComments ?? ''} ${place.trailingComments ?? ''}`.trim().replace(/\s+/g, ' '),
    ]),
  );
  const section = (heading, place, head, list, cells) => [
    `### ${heading}`,
    comments.get(String(place)),
    table(
      [...head, 'Description'],
      (list ?? []).map((member, index) => [...cells(member), comments.get(String([...place, members, index])) ?? '']),
    ),
  ];
  const service = (definition, index) =>
    section(
      definition.name,
      [inFile.services, index],
      ['Call', 'Request', 'Reply', 'Needs'],
      definition.method,
      (call) => [
        `\`${call.name}\``,
        (call.clientStreaming ? 'stream of ' : '') + typeLink(call.inputType),
        (call.serverStreaming ? 'stream of ' : '') + typeLink(call.outputType),
        callers[call.options['[assay.v1.access]']],
      ],
    );
  const types = (messages = [], enums = [], scope, place, numbers) => [
    ...messages.flatMap((message, index) => {
      const name = scope + message.name;
      const here = [...place, numbers.messages, index];
      return message.options?.mapEntry
        ? []
        : [
            ...section(name, here, ['Field', 'Type'], message.field, (field) => [
              `\`${field.name}\``,
              typeOf(field, message),
            ]),
            ...types(message.nestedType, message.enumType, `${name}.`, here, inMessage),
          ];
    }),
    ...enums.flatMap((definition, index) =>
      section(
        scope + definition.name,
        [...place, numbers.enums, index],
        ['Value', 'Number'],
        definition.value,
        (value) => [`\`${value.name}\``, value.number],
      ),
    ),
  ];
  return [
    `## ${file.name.split('/').at(-1)}`,
    ...(file.service ?? []).flatMap(service),
    ...types(file.messageType, file.enumType, '', [], inFile),
  ];
}

const text = `${[
  '# API reference',
  `Generated from the [protos](../proto/src/main/proto/assay/v1) by \`${command}\`; edit those, not this page. ` +
    'The package is `assay.v1`. "Needs" is the lowest role that may make a call. [API](api.md) has what the calls share.',
  table(
    ['Service', 'Calls'],
    files
      .flatMap((file) => file.service ?? [])
      .map((service) => [link(service.name), service.method.map((call) => call.name).join(', ')]),
  ),
  ...files.flatMap(describeFile),
]
  .filter(Boolean)
  .join('\n\n')}\n`;

if (!process.argv.includes('--check')) {
  writeFileSync(page, text);
} else if (readFileSync(page, 'utf8') !== text) {
  console.error(`docs/api-reference.md is out of date. Run: ${command}`);
  process.exitCode = 1;
}
