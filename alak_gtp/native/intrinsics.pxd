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

# setup.py tries the compiler on this C, and its PROBE must call all that differs between systems.
cdef extern from * nogil:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static inline int alak_lowest(unsigned long long x) { unsigned long i; _BitScanForward64(&i, x); return i; }
    static inline int alak_highest(unsigned long long x) { unsigned long i; _BitScanReverse64(&i, x); return i; }
    #ifdef _M_ARM64
    #define alak_count(x) ((int)_CountOneBits64(x))
    #else
    #define alak_count(x) ((int)__popcnt64(x))
    #endif
    #define alak_swap(place, x) _InterlockedExchange((volatile long *)(place), x)
    #define alak_release(place, x) alak_swap(place, x)
    #define alak_give_way()
    #else
    #include <sched.h>
    #define alak_swap(place, x) __atomic_exchange_n(place, x, __ATOMIC_ACQUIRE)
    #define alak_release(place, x) __atomic_store_n(place, x, __ATOMIC_RELEASE)
    #define alak_give_way() sched_yield()
    #define alak_lowest(x) __builtin_ctzll(x)
    #define alak_highest(x) (63 ^ __builtin_clzll(x))
    #define alak_count(x) __builtin_popcountll(x)
    #endif
    #if defined(__x86_64__) && defined(__GNUC__) && !defined(_MSC_VER)
    #include <cpuid.h>
    #define ALAK_MAY_HAVE_AVX2
    /* __builtin_cpu_supports would do this, but it needs a library that zig does not link. */
    __attribute__((noinline, cold, unused)) static int alak_detect_avx2(void) {
        unsigned a, b, c, d;
        if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE) || !(c & bit_AVX)) return 0;
        __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
        if ((a & 6) != 6) return 0; /* The system must save both halves of the wide registers. */
        return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2);
    }
    static inline int alak_has_avx2(void) {
        static int answer = -1; /* Threads that race to set it all store the same value. */
        return answer > 0 || (answer < 0 && (answer = alak_detect_avx2()));
    }
    #else
    #define alak_has_avx2() 0
    #endif
    #define alak_bit(point) (1ULL << (point))
    #define alak_wrap(x) ((unsigned long long)(x))
    /* It spins, since waking a thread takes far longer than the lock is held. */
    static inline void alak_spin(int *latch) {
        for (unsigned tries = 1; alak_swap(latch, 1); tries++) if (tries % 256 == 0) { alak_give_way(); }
    }
    #define alak_lock(latch) alak_spin((int *)(latch).data)
    #define alak_publish(numbers, index, x) alak_release((int *)(numbers).data + (index), x)
    #define alak_unlock(latch) alak_publish(latch, 0, 0)
    """
    void lock "alak_lock"(Int32Array latch)
    void unlock "alak_unlock"(Int32Array latch)
    void publish "alak_publish"(Int32Array numbers, Py_ssize_t index, int number)
    Bits bit "alak_bit"(int point)
    int count "alak_count"(Bits points)
    int lowest "alak_lowest"(Bits points)
    int highest "alak_highest"(Bits points)
    Bits wrap "alak_wrap"(Bits number)

cdef inline Bits scramble(Bits number) noexcept nogil:
    number = (number ^ (number >> 32)) * 0xD6E8FEB86659FD93ULL
    number = (number ^ (number >> 32)) * 0xD6E8FEB86659FD93ULL
    return number ^ (number >> 32)
