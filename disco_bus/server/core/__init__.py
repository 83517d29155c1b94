"""The operations, a module for each subject. Every way in calls these, and only these know the rules."""
