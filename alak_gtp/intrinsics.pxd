# What compiled kernels get in place of intrinsics.py.

ctypedef unsigned long long Bits

ctypedef signed char[::1] Int8Array
ctypedef short[::1] Int16Array
ctypedef int[::1] Int32Array
ctypedef unsigned long long[::1] BitsArray
ctypedef double[::1] FloatArray

cdef extern from "math.h" nogil:
    double exp(double x)
    double log(double x)
    double sqrt(double x)

cdef extern from "Python.h":
    int check_signals "PyErr_CheckSignals"() except -1

cdef extern from * nogil:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static inline int alak_lowest(unsigned long long x) { unsigned long i; _BitScanForward64(&i, x); return i; }
    static inline int alak_highest(unsigned long long x) { unsigned long i; _BitScanReverse64(&i, x); return i; }
    #define alak_count(x) ((int)__popcnt64(x))
    #else
    #define alak_lowest(x) __builtin_ctzll(x)
    #define alak_highest(x) (63 ^ __builtin_clzll(x))
    #define alak_count(x) __builtin_popcountll(x)
    #endif
    #define alak_bit(point) (1ULL << (point))
    #define alak_wrap(x) ((unsigned long long)(x))
    """
    Bits bit "alak_bit"(int point)
    int count "alak_count"(Bits points)
    int lowest "alak_lowest"(Bits points)
    int highest "alak_highest"(Bits points)
    Bits wrap "alak_wrap"(Bits number)

cdef inline Bits scramble(Bits number) noexcept nogil:
    number = (number ^ (number >> 32)) * 0xD6E8FEB86659FD93ULL
    number = (number ^ (number >> 32)) * 0xD6E8FEB86659FD93ULL
    return number ^ (number >> 32)
