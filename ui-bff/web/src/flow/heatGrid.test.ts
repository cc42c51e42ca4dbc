import { create } from '@bufbuild/protobuf';
import { timestampFromMs } from '@bufbuild/protobuf/wkt';
import { expect, test } from 'vitest';
import { Arrivals_CellSchema } from '@proto/result_pb';
import { arrivalTimes, EARLIER, heatGrid } from './heatGrid';

function cell(event: number, arrival: number, rowCount: bigint) {
  const times = { eventTime: timestampFromMs(event), arrivalTime: timestampFromMs(arrival) };
  return create(Arrivals_CellSchema, { ...times, rowCount, lateCount: event < arrival ? rowCount : 0n });
}

const cells = [cell(1, 1, 500n), cell(1, 4, 2n), cell(2, 4, 3n), cell(3, 4, 5n), cell(4, 4, 100n)];

test('arrivals are listed newest first', () => {
  expect(arrivalTimes(cells)).toEqual([4, 1]);
});

test('event times without room share one column, and keep their rows', () => {
  const grid = heatGrid(cells, [4], 3);
  expect(grid.events).toEqual([EARLIER, 3, 4]);
  expect(grid.at(4, EARLIER)).toEqual({ rows: 5, late: 5 });
  expect(grid.most).toBe(100);
});
