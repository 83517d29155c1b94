"""The bus as MCP tools. Only `server` and its two transports need the SDK, which is the `mcp` extra."""
