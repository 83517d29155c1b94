"""A2A push notifications. Importing this package, or its `service`, does not load the SDK."""
