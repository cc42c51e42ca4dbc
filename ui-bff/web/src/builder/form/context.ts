import { createContext } from 'react';
import type { Dataset } from '@proto/dataset_pb';
import type { Problem } from '@proto/problem_pb';

/** What every field of the rule form may need. */
export const RuleContext = createContext<{ dataset?: Dataset; problems: Problem[] }>({ problems: [] });
