import { Link } from 'react-router';
import { DatasetLink } from '@/datasets/DatasetLink';

interface Props {
  of: { checkName: string; datasetName: string; segment?: string };
  to: string;
  hideDataset?: boolean;
}

export function withSegment(checkName: string, segment: string | undefined): string {
  return segment ? `${checkName} · ${segment}` : checkName;
}

export function CheckName({ of: { checkName, datasetName, segment }, to, hideDataset }: Props) {
  return (
    <>
      <Link className="name" to={to}>
        {withSegment(checkName, segment)}
      </Link>
      {!hideDataset && <DatasetLink muted name={datasetName} />}
    </>
  );
}
