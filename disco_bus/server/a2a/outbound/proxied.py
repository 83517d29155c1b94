"""The proxy rule for httpx, which comes only with the extra `a2a`."""

import httpx
from yarl import URL

from disco_bus.server.proxies import Rule


class Transport(httpx.AsyncBaseTransport):
    def __init__(self, limits: httpx.Limits) -> None:
        self._limits = limits
        self._rule = Rule()
        self._routes: dict[URL | None, httpx.AsyncHTTPTransport] = {None: httpx.AsyncHTTPTransport(limits=limits)}

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        url = request.url
        port = url.port or (443 if url.scheme == "https" else 80)
        proxy = self._rule.proxy_for(url.scheme, url.raw_host.decode(), port)
        if proxy not in self._routes:
            self._routes[proxy] = httpx.AsyncHTTPTransport(limits=self._limits, proxy=str(proxy))
        return await self._routes[proxy].handle_async_request(request)

    async def aclose(self) -> None:
        for route in self._routes.values():
            await route.aclose()
