# What compiled kernels get in place of vectors.py: plain loops, which the compiler vectorises.
# On x86-64 each is built twice, and the processor that runs it chooses.

from alak_gtp.native.intrinsics cimport Int16Array, Int32Array

cdef extern from * nogil:
    """
    #define ALAK_HIDDEN 32
    #define ALAK_WIDEST 128
    #define ALAK_EACH_LANE(lanes) for (int lane = 0; lane < (lanes); lane++)

    /* Each of layout.WIDTHS gets its own loops, so that their totals can stay in registers. */
    #define ALAK_FOR_WIDTH(loops) \\
        if (width == 32) { loops(32) } else if (width == 64) { loops(64) } else { loops(ALAK_WIDEST) }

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

    #define ALAK_SUM_ROWS(lanes) \\
        short total[lanes]; \\
        ALAK_EACH_LANE(lanes) total[lane] = sums[lanes * source + lane]; \\
        for (int index = 0; index < added; index++) { \\
            const short *row = table + lanes * rows[index]; \\
            ALAK_EACH_LANE(lanes) total[lane] += row[lane]; \\
            ALAK_KEEP_APART; \\
        } \\
        for (int index = added; index < added + removed; index++) { \\
            const short *row = table + lanes * rows[index]; \\
            ALAK_EACH_LANE(lanes) total[lane] -= row[lane]; \\
            ALAK_KEEP_APART; \\
        } \\
        ALAK_EACH_LANE(lanes) sums[lanes * target + lane] = total[lane];

    ALAK_VECTORISED(alak_add_rows,
        (short *sums, int width, int target, int source, const short *table, const int *rows, int added, int removed),
        (sums, width, target, source, table, rows, added, removed))
    {
        ALAK_FOR_WIDTH(ALAK_SUM_ROWS)
    }

    #ifdef ALAK_MAY_HAVE_AVX2 /* Clang does not find this instruction for the rounded product. */
    typedef short alak_half __attribute__((vector_size(32), aligned(2), may_alias));
    __attribute__((target("avx2")))
    static inline void alak_weigh_wide(short *total, const short *levels, const short *weights, int width) {
        const alak_half *row = (const alak_half *)weights;
        alak_half low = ((alak_half *)total)[0], high = ((alak_half *)total)[1];
        for (int input = 0; input < width; input++, row += 2) {
            alak_half level = (alak_half){0} + levels[input];
            low += __builtin_ia32_pmulhrsw256(level, row[0]);
            high += __builtin_ia32_pmulhrsw256(level, row[1]);
        }
        ((alak_half *)total)[0] = low, ((alak_half *)total)[1] = high;
    }
    #else
    #define alak_weigh_wide(total, levels, weights, width) ((void)0)
    #endif

    ALAK_VECTORISED(alak_apply_layer,
        (short *hidden, const short *first, int width, const short *weights), (hidden, first, width, weights))
    {
        short levels[ALAK_WIDEST], total[ALAK_HIDDEN];
        ALAK_EACH_LANE(width) levels[lane] = alak_rectified(first[lane]) << 4;
        ALAK_EACH_LANE(ALAK_HIDDEN) total[lane] = weights[ALAK_HIDDEN * width + lane];
        if (alak_has_avx2()) alak_weigh_wide(total, levels, weights, width);
        else for (int input = 0; input < width; input++) {
            const short *row = weights + ALAK_HIDDEN * input;
            /* Written so, the rounded product is one instruction. */
            ALAK_EACH_LANE(ALAK_HIDDEN) total[lane] += (short)(((levels[input] * row[lane] >> 14) + 1) >> 1);
            ALAK_KEEP_APART;
        }
        ALAK_EACH_LANE(ALAK_HIDDEN) hidden[lane] = alak_rectified(total[lane] >> 1);
    }

    ALAK_VECTORISED(alak_dot_rows,
        (const short *hidden, const short *table, int *rows, int length), (hidden, table, rows, length))
    {
        for (int index = 0; index < length; index++) {
            const short *row = table + ALAK_HIDDEN * rows[index];
            int total = 0;
            ALAK_EACH_LANE(ALAK_HIDDEN) total += hidden[lane] * row[lane];
            rows[index] = total;
        }
    }

    #define ALAK_SHORTS(array) ((short *)(array).data)
    #define ALAK_ADD_ROWS(sums, width, target, source, table, rows, added, removed) alak_add_rows( \\
        ALAK_SHORTS(sums), width, target, source, ALAK_SHORTS(table), (int *)(rows).data, added, removed)
    #define ALAK_APPLY_LAYER(hidden, sums, width, source, table, first) alak_apply_layer( \\
        ALAK_SHORTS(hidden), ALAK_SHORTS(sums) + (width) * (source), width, ALAK_SHORTS(table) + ALAK_HIDDEN * (first))
    #define ALAK_DOT_ROWS(hidden, table, rows, length) alak_dot_rows( \\
        ALAK_SHORTS(hidden), ALAK_SHORTS(table), (int *)(rows).data, length)
    """
    void add_rows "ALAK_ADD_ROWS"(
        Int16Array sums, int width, int target, int source, Int16Array table, Int32Array rows, int added, int removed)
    void apply_layer "ALAK_APPLY_LAYER"(
        Int16Array hidden, Int16Array sums, int width, int source, Int16Array table, int first)
    void dot_rows "ALAK_DOT_ROWS"(Int16Array hidden, Int16Array table, Int32Array rows, int length)
