import { Link } from 'react-router';
import type { StateCounts as Counts } from '@proto/dataset_pb';
import type { Overview } from '@proto/overview_pb';
import { Dimension } from '@proto/result_pb';
import { formatScore } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { Panel } from '@/widgets/Panel';
import { StateBar, StateCounts } from '@/widgets/StateCounts';

function Score({ title, to, score, checkStates }: { title: string; to: string; score?: number; checkStates?: Counts }) {
  return (
    <Panel>
      <div className="stack" style={{ gap: 8 }}>
        <div>
          <Link className="name muted" to={to}>
            {title}
          </Link>
          <span className="big figure">{formatScore(score)}</span>
        </div>
        <StateBar counts={checkStates} />
        <StateCounts counts={checkStates} />
      </div>
    </Panel>
  );
}

export function Scores({ overview }: { overview: Overview }) {
  const { t, options } = useText();
  return (
    <div className="columns" style={{ '--column': '165px', rowGap: 16 }}>
      <Score title={t('overview.score')} to="/checks" score={overview.score} checkStates={overview.checkStates} />
      {options('dimension', Dimension).map(({ value, label }) => {
        const part = overview.dimensions.find(({ dimension }) => dimension === value);
        const to = `/checks?dimension=${Dimension[value].toLowerCase()}`;
        return <Score key={value} title={label} to={to} score={part?.score} checkStates={part?.checkStates} />;
      })}
    </div>
  );
}
