"""The bus as MCP tools. Only `server` needs the SDK, which is the `mcp` extra."""
