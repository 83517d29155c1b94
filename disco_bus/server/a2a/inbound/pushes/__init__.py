"""A2A push notifications. Importing this package, or its `configs`, does not load the SDK."""
