"""Rate limits, kept by each process for itself."""

from datetime import timedelta

from throttled import MemoryStore, RateLimiterType, Throttled, per_duration

from tablelog_service.problems import RateLimited

MAX_KEYS = 50_000


class RateLimit:
    """Allows each key `count` uses in `seconds`. A count of 0 allows any number."""

    def __init__(self, what: str, count: int, seconds: int, burst: int) -> None:
        self._detail = f"The limit on {what} is {count / seconds:g} a second, in bursts of {burst:g}."
        self._throttle = None
        if count:
            quota = per_duration(timedelta(seconds=seconds), count, burst)
            store = MemoryStore(options={"MAX_SIZE": MAX_KEYS})
            self._throttle = Throttled(using=RateLimiterType.GCRA.value, quota=quota, store=store)

    def check(self, key: str) -> None:
        """Refuses as `take` would, but uses nothing up."""
        if self._throttle and not self._throttle.peek(key).remaining:
            raise RateLimited(self._detail)

    def take(self, key: str) -> None:
        if self._throttle and self._throttle.limit(key).limited:
            raise RateLimited(self._detail)


class RateLimits:
    """All follow from one setting, and 0 turns all off."""

    def __init__(self, rate: int) -> None:
        self.requests = RateLimit("one token's requests", rate, seconds=1, burst=4 * rate)
        self.creations = RateLimit("new campaigns from one address", rate, seconds=10, burst=2 * rate)
        self.failures = RateLimit("failed authentication from one address", rate, seconds=10, burst=2 * rate)
        self.key_guesses = RateLimit("wrong API keys from one address", rate, seconds=50, burst=rate)
        self.code_guesses = RateLimit("wrong invitation codes from one address", rate, seconds=50, burst=2 * rate)
