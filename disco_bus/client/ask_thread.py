"""What runs a handler from `on_ask` for `Client`: a thread, which takes one ask at a time."""

import threading
from collections.abc import Callable
from typing import Any

from disco_bus.client.asks import BlockingAsk, answer, watch
from disco_bus.client.driver import to_completion
from disco_bus.client.trees import Trees


class AnsweringThread:
    def __init__(self, client: Trees, handler: Callable[[BlockingAsk], Any]) -> None:
        self.handler = handler
        self._client = client
        self._stopped = False
        self._busy = threading.RLock()  # A handler may close its own client.
        watching = watch(client, self._answer, lambda: self._stopped)
        threading.Thread(target=to_completion, args=(watching,), name="disco-bus asks", daemon=True).start()

    def stop(self) -> None:
        """Waits for a running handler. The thread ends with its present poll, which picks nothing up."""
        self._stopped = True
        with self._busy:
            pass

    async def _answer(self, id: str) -> None:
        with self._busy:
            if not self._stopped and (message := await self._client._take(id)):
                ask = BlockingAsk(self._client, message)

                async def handle() -> Any:
                    try:
                        return self.handler(ask)
                    except Exception:
                        raise
                    except BaseException as error:  # Such as `sys.exit`, which would end only this thread, silently.
                        raise RuntimeError(f"The handler raised {error!r}.") from None

                await answer(ask, handle)
