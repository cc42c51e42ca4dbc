import { expect, test } from 'vitest';
import { CheckService } from '@proto/check_pb';
import { DatasetService } from '@proto/dataset_pb';
import { Result_State, ResultService } from '@proto/result_pb';
import { toHttp } from './routes';

test('a name is encoded in the path', () => {
  expect(toHttp(DatasetService.method.getDataset, { datasetName: 'a.b.c/d?' }).url).toBe('/datasets/a.b.c%2Fd%3F');
});

test('a repeated field repeats its parameter', () => {
  const { url } = toHttp(ResultService.method.listResults, { states: [Result_State.FAIL, Result_State.ERROR] });
  expect(url).toBe('/results?states=FAIL&states=ERROR');
});

test('an update sends its record as the body', () => {
  const input = { id: 7n, check: { checkName: 'x' }, updateMask: { paths: ['check_name'] } };
  expect(toHttp(CheckService.method.updateCheck, input)).toEqual({
    verb: 'PATCH',
    url: '/checks/7?update_mask=checkName',
    body: { check_name: 'x' },
  });
});
