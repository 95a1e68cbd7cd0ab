"""Hints to the processor, which interpreted kernels ignore. Compiled ones inline the .pxd."""


def prefetch_16(array: "memoryview[int]", at: int) -> None:
    """Starts to bring an element of 16 bits into the cache, without waiting for it."""


def prefetch_64(array: "memoryview[int]", at: int) -> None:
    """Does the same for an element of 64 bits."""
