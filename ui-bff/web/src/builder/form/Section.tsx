import type { ReactNode } from 'react';
import { More } from '@/widgets/More';

/** Fields that stay folded until they hold something. */
export function Section({ title, open, children }: { title: string; open: boolean; children: ReactNode }) {
  return (
    <div className="whole">
      <More title={title} open={open}>
        <div className="fields">{children}</div>
      </More>
    </div>
  );
}
