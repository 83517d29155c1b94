"""Each operation's HTTP method and path, shared by the server and the clients.

An operation takes one flat set of arguments. Those named in the path go there; the rest go in the query
(GET, DELETE) or in a JSON object (POST).
"""

ROUTES: dict[str, tuple[str, str]] = {
    "ping": ("POST", "/v1/ping"),
    "pings": ("POST", "/v1/pings"),
    "ping_read": ("POST", "/v1/ping_read"),
    "inbox": ("GET", "/v1/inbox"),
    "show": ("GET", "/v1/messages/{id}"),
    "thread": ("GET", "/v1/messages/{id}/thread"),
    "task": ("GET", "/v1/messages/{id}/task"),
    "wait": ("POST", "/v1/messages/{id}/wait"),
    "retry": ("POST", "/v1/messages/{id}/retry"),
    "cancel": ("POST", "/v1/messages/{id}/cancel"),
    "progress": ("POST", "/v1/messages/{id}/progress"),
    "defer": ("POST", "/v1/messages/{id}/defer"),
    "reassign": ("POST", "/v1/messages/{id}/reassign"),
    "why": ("GET", "/v1/messages/{id}/why"),
    "status": ("GET", "/v1/status"),
    "heartbeat": ("POST", "/v1/heartbeat"),
    "pause": ("POST", "/v1/agents/{name}/pause"),
    "resume": ("POST", "/v1/agents/{name}/resume"),
    "retry_all": ("POST", "/v1/retry"),
    "search": ("GET", "/v1/search"),
    "events": ("GET", "/v1/events"),
    "replay": ("POST", "/v1/replay"),
    "prune": ("POST", "/v1/prune"),
    "verify": ("GET", "/v1/verify"),
    "publish": ("POST", "/v1/publish"),
    "subscribe": ("POST", "/v1/subscriptions"),
    "subscriptions": ("GET", "/v1/subscriptions"),
    "unsubscribe": ("DELETE", "/v1/subscriptions"),
    "spawn": ("POST", "/v1/children"),
    "me": ("GET", "/v1/me"),
    "describe": ("POST", "/v1/me"),
    "agents": ("GET", "/v1/agents"),
    "add_agent": ("POST", "/v1/agents"),
    "remove_agent": ("DELETE", "/v1/agents/{name}"),
    "card": ("GET", "/v1/agents/{name}/card"),
    "invite": ("POST", "/v1/agents/{name}/invite"),
    "sign_in_link": ("POST", "/v1/sign_in_link"),
    "sign_out": ("POST", "/v1/sign_out"),
    "issue_token": ("POST", "/v1/agents/{name}/token"),
    "webhook_secret": ("POST", "/v1/agents/{name}/webhook_secret"),
}

# These stream, so they are routes but not operations.
SOCKET_PATH = "/v1/ws"
BACKUP_PATH = "/v1/backup"
EXPORT_PATH = "/v1/export"
IMPORT_PATH = "/v1/import"
# This takes an invitation's code in place of a token.
JOIN_PATH = "/v1/join"
