import type { Duration } from '@bufbuild/protobuf/wkt';

export function toSeconds(duration: Duration | undefined): number | undefined {
  return duration && Number(duration.seconds);
}

export function fromSeconds(seconds: number | undefined) {
  return seconds === undefined ? undefined : { seconds: BigInt(seconds) };
}
