"""Each chat's work in order, and chats side by side."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class ChatQueues(Generic[T]):
    def __init__(self, handle: Callable[[int, T], Awaitable[None]]) -> None:
        self.handle = handle
        self.waiting: dict[int, deque[T]] = {}
        self.tasks: set[asyncio.Task[None]] = set()

    def backlog(self, chat: int) -> deque[T]:
        return self.waiting.get(chat, deque())

    def put(self, chat: int, item: T) -> None:
        if chat not in self.waiting:
            self.waiting[chat] = deque()
            task = asyncio.create_task(self._drain(chat))
            self.tasks.add(task)
            task.add_done_callback(self.tasks.discard)
        self.waiting[chat].append(item)

    async def close(self, seconds: float) -> None:
        """Lets the work in hand finish. What is left is in the mailbox for the next start."""
        if self.tasks:
            await asyncio.wait(self.tasks, timeout=seconds)
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)

    async def _drain(self, chat: int) -> None:
        try:
            while self.waiting[chat]:
                await self.handle(chat, self.waiting[chat].popleft())
        finally:
            del self.waiting[chat]
