import { timestampFromMs } from '@bufbuild/protobuf/wkt';
import { expect, test } from 'vitest';
import { Result_State, Unit } from '@proto/result_pb';
import { translator } from '@/i18n/translate';
import { palettes } from '@/shell/palette';
import { historyOption, segmentsOf, type Point } from './historyOption';

function point(time: number, rest: Partial<Point>): Point {
  return { executionDate: timestampFromMs(time), segment: '', state: Result_State.PASS, resultValue: 10, ...rest };
}

function bandOf(oldestFirst: Point[]) {
  const { series } = historyOption(translator('en'), palettes.light, { oldestFirst, unit: Unit.UNSPECIFIED });
  return (series as { stack?: string; data: [number, number | null][] }[])
    .filter(({ stack }) => stack)
    .map(({ data }) => data.map(([, value]) => value));
}

test('the band is a bottom and a height, with a gap while the detector learns', () => {
  expect(bandOf([point(1, {}), point(2, { expectedLower: -2, expectedUpper: 12 })])).toEqual([
    [null, -2],
    [null, 14],
  ]);
});

test('a side that is not watched reaches the furthest value', () => {
  expect(bandOf([point(1, { expectedLower: 8 }), point(2, { expectedLower: 9, resultValue: 50 })])).toEqual([
    [8, 9],
    [42, 41],
  ]);
});

test('a check with a threshold has no band', () => {
  expect(bandOf([point(1, {})])).toEqual([]);
});

test('the segment that fails now comes before one that often failed', () => {
  const state = Result_State.FAIL;
  const earlier = [1, 2].flatMap((time) => [
    point(time, { segment: 'east' }),
    point(time, { segment: 'north', state }),
  ]);
  expect(segmentsOf([...earlier, point(3, { segment: 'west', state })])).toEqual(['west', 'north', 'east']);
});
