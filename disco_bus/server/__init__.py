"""Everything that runs in a watcher. The ways in and out call `core`, and only `core` calls `store`."""
