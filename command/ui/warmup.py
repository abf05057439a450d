"""Compiling the simulation behind the menu."""

import gc
import sys
import threading


class Warmup:
    """Loads or compiles the kernels in a thread, so that the menu is up at once."""

    def __init__(self) -> None:
        self.progress = 0, 1, "starting"
        self._failure: Exception | None = None
        self._imported = threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)

    @property
    def working(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def await_imports(self) -> None:
        """Waits until the thread has imported numba.

        Two threads that import it at once can each meet the other's half of it.
        """
        if self.working:
            self._imported.wait()

    def ready(self) -> bool:
        """Starts the thread if need be. Returns whether it has finished, or raises its error."""
        self.start()
        if self._failure is not None:
            raise self._failure
        return not self.working

    def _work(self) -> None:
        def report(done: int, total: int, name: str) -> None:
            self.progress = done, max(1, total), name

        usual = sys.getswitchinterval()
        sys.setswitchinterval(0.0005)  # or the compiler would starve the screen
        try:
            from command.battle.warmup import compile_kernels

            self._imported.set()
            compile_kernels(report)
            gc.freeze()  # combing through numba's objects would stall a frame now and then
        except Exception as error:  # raised again where the terminal can be restored
            self._failure = error
        finally:
            self._imported.set()
            sys.setswitchinterval(usual)
