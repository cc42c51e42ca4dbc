-- A schema check is compared with its latest run, whatever that run's date.
ALTER TABLE measurement ADD KEY by_task (check_id, metric_key, task_id);
