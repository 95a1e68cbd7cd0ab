# What compiled kernels get in place of vectors.py: plain loops, which the compiler vectorises.
# On x86-64 each is built twice, and the processor that runs it chooses.

from alak_gtp.native.intrinsics cimport Int16Array, Int32Array

cdef extern from * nogil:
    """
    #define ALAK_LANES 32
    #define ALAK_EACH_LANE for (int lane = 0; lane < ALAK_LANES; lane++)

    #ifdef __GNUC__ /* Left alone, gcc merges two rows' loops into one that it cannot vectorise. */
    #define ALAK_KEEP_APART __asm__("")
    #else
    #define ALAK_KEEP_APART
    #endif

    #ifdef ALAK_MAY_HAVE_AVX2
    #define ALAK_VECTORISED(name, parameters, arguments) \\
        static inline __attribute__((always_inline)) void name##_loops parameters; \\
        __attribute__((target("avx2"), unused)) \\
        static void name##_wide parameters { name##_loops arguments; } \\
        static inline void name parameters { \\
            if (alak_has_avx2()) name##_wide arguments; else name##_loops arguments; \\
        } \\
        static inline void name##_loops parameters
    #else
    #define ALAK_VECTORISED(name, parameters, arguments) static inline void name parameters
    #endif

    static inline short alak_rectified(short level) {
        level = level < 0 ? 0 : level;
        return level > 2047 ? 2047 : level;
    }

    ALAK_VECTORISED(alak_add_rows,
        (short *target, const short *source, const short *table, const int *rows, int added, int removed),
        (target, source, table, rows, added, removed))
    {
        short total[ALAK_LANES];
        ALAK_EACH_LANE total[lane] = source[lane];
        for (int index = 0; index < added; index++) {
            const short *row = table + ALAK_LANES * rows[index];
            ALAK_EACH_LANE total[lane] += row[lane];
            ALAK_KEEP_APART;
        }
        for (int index = added; index < added + removed; index++) {
            const short *row = table + ALAK_LANES * rows[index];
            ALAK_EACH_LANE total[lane] -= row[lane];
            ALAK_KEEP_APART;
        }
        ALAK_EACH_LANE target[lane] = total[lane];
    }

    ALAK_VECTORISED(alak_apply_layer,
        (short *target, const short *source, const short *weights), (target, source, weights))
    {
        short levels[ALAK_LANES], total[ALAK_LANES];
        ALAK_EACH_LANE levels[lane] = alak_rectified(source[lane]) << 4;
        ALAK_EACH_LANE total[lane] = weights[ALAK_LANES * ALAK_LANES + lane];
        for (int input = 0; input < ALAK_LANES; input++) {
            const short *row = weights + ALAK_LANES * input;
            /* Written so, the rounded product is one instruction. */
            ALAK_EACH_LANE total[lane] += (short)(((levels[input] * row[lane] >> 14) + 1) >> 1);
        }
        ALAK_EACH_LANE target[lane] = alak_rectified(total[lane] >> 1);
    }

    ALAK_VECTORISED(alak_dot_rows,
        (const short *source, const short *table, int *rows, int length), (source, table, rows, length))
    {
        for (int index = 0; index < length; index++) {
            const short *row = table + ALAK_LANES * rows[index];
            int total = 0;
            ALAK_EACH_LANE total += source[lane] * row[lane];
            rows[index] = total;
        }
    }

    #define ALAK_ROW(array, number) ((short *)(array).data + ALAK_LANES * (number))
    #define ALAK_ADD_ROWS(vectors, target, source, table, rows, added, removed) alak_add_rows( \\
        ALAK_ROW(vectors, target), ALAK_ROW(vectors, source), ALAK_ROW(table, 0), (int *)(rows).data, added, removed)
    #define ALAK_APPLY_LAYER(vectors, target, source, table, first) alak_apply_layer( \\
        ALAK_ROW(vectors, target), ALAK_ROW(vectors, source), ALAK_ROW(table, first))
    #define ALAK_DOT_ROWS(vectors, source, table, rows, length) alak_dot_rows( \\
        ALAK_ROW(vectors, source), ALAK_ROW(table, 0), (int *)(rows).data, length)
    """
    const int LANES "ALAK_LANES"
    void add_rows "ALAK_ADD_ROWS"(
        Int16Array vectors, int target, int source, Int16Array table, Int32Array rows, int added, int removed)
    void apply_layer "ALAK_APPLY_LAYER"(Int16Array vectors, int target, int source, Int16Array table, int first)
    void dot_rows "ALAK_DOT_ROWS"(Int16Array vectors, int source, Int16Array table, Int32Array rows, int length)
