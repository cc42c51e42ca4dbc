import { lazy, Suspense } from 'react';
import type { ChartOption } from './EChart';

// ECharts is the largest library by far, so pages show first and their charts follow.
const EChart = lazy(() => import('./EChart'));

interface Props {
  option: ChartOption;
  label: string;
  height: number;
  onPick?: (data: unknown) => void;
}

export function Chart({ label, height, ...props }: Props) {
  return (
    <div role="img" aria-label={label} style={{ height }}>
      <Suspense fallback={<div aria-busy />}>
        <EChart {...props} />
      </Suspense>
    </div>
  );
}
