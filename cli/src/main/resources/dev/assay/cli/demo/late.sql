-- Fault: after their day was checked and passed, scans without a depot turn up for a week ago.
INSERT INTO parcel_scans
SELECT id + 500, CONCAT('P-', id + 500), NULL, status, weight_kg, scan_date, scanned_at, DATE(@today)
FROM parcel_scans WHERE scan_date = DATE(@today) - INTERVAL 7 DAY AND id % 5 = 0;
