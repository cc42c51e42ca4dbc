import type { ComponentType } from 'react';
import { createBrowserRouter } from 'react-router';
import { Crashed, NotFound } from './Mishaps';
import { Shell } from './Shell';

const pages: Record<string, () => Promise<{ default: ComponentType }>> = {
  '/': () => import('@/overview/OverviewPage'),
  '/sources': () => import('@/sources/SourcesPage'),
  '/sources/new': () => import('@/sources/SourcePage'),
  '/sources/:name/edit': () => import('@/sources/SourcePage'),
  '/datasets': () => import('@/datasets/DatasetsPage'),
  '/datasets/:name/:tab?': () => import('@/datasets/DatasetPage'),
  '/checks': () => import('@/checks/ChecksPage'),
  '/checks/new': () => import('@/builder/BuilderPage'),
  '/checks/:id': () => import('@/checks/CheckPage'),
  '/checks/:id/edit': () => import('@/builder/BuilderPage'),
  '/results': () => import('@/results/ResultsPage'),
  '/results/:id': () => import('@/results/ResultPage'),
  '/tasks': () => import('@/tasks/TasksPage'),
  '/incidents': () => import('@/incidents/IncidentsPage'),
  '/incidents/:id': () => import('@/incidents/IncidentPage'),
  '/alert-rules': () => import('@/alerting/AlertRulesPage'),
  '/alert-rules/new': () => import('@/alerting/AlertRulePage'),
  '/alert-rules/:id': () => import('@/alerting/AlertRulePage'),
  '/silences': () => import('@/silences/SilencesPage'),
  '/deliveries': () => import('@/deliveries/DeliveriesPage'),
  '/deliveries/:id': () => import('@/deliveries/DeliveryPage'),
  '/messages/:id': () => import('@/deliveries/MessagePage'),
  '/channels': () => import('@/channels/ChannelsPage'),
  '/templates': () => import('@/templates/TemplatesPage'),
  '/users': () => import('@/accounts/UsersPage'),
  '/tokens': () => import('@/accounts/TokensPage'),
  '/audit': () => import('@/accounts/AuditPage'),
  '/account': () => import('@/accounts/AccountPage'),
};

export const router = createBrowserRouter([
  {
    Component: Shell,
    ErrorBoundary: Crashed,
    hydrateFallbackElement: <div aria-busy />,
    children: [
      ...Object.entries(pages).map(([path, load]) => ({
        path,
        ErrorBoundary: Crashed,
        lazy: async () => ({ Component: (await load()).default }),
      })),
      { path: '*', Component: NotFound },
    ],
  },
]);
