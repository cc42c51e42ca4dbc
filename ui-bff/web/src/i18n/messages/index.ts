import { administration } from './administration';
import { alerting } from './alerting';
import { builder } from './builder';
import { common } from './common';
import { data } from './data';
import { monitoring } from './monitoring';
import { partitions } from './partitions';
import { problems } from './problems';
import { series } from './series';
import { vocabulary } from './vocabulary';

/**
 * Each message is its English and its Simplified Chinese, side by side, so that neither can be left out.
 * `{name}` is a blank, and `{count|row|rows}` picks an English noun's number.
 */
export const messages = {
  ...common,
  ...problems,
  ...data,
  ...monitoring,
  ...builder,
  ...vocabulary,
  ...administration,
  ...alerting,
  ...partitions,
  ...series,
} satisfies Record<string, readonly [english: string, chinese: string]>;

export type MessageKey = keyof typeof messages;
