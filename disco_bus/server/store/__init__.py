"""The only SQL: shared queries, the batching writer, the engines and their migrations."""
