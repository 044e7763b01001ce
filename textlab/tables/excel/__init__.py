"""Writing Excel workbooks in memory: the user's own with columns added, or a new one."""
