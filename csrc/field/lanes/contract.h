/* The contract of a lane field: the same coefficient of several classes in one value, so that one
 * run of an explicit formula serves them all. jacobian/lanes.c includes this file after the field's
 * header, and the compiler then holds the header to it. No code outside that header knows a width,
 * an element's size or an alignment: it reads these names, or `hecc_batch` at run time.
 *
 *   FIELD_TAKES(F)    whether it serves this field, among those of at most STORED_WORDS words
 *   STORED_WORDS      the longest stored element that it takes
 *   LANES             the width, a power of 2 from 2 to MAX_LANES
 *   LANE_WORDS        the 64-bit words that an element has in its lane, in any form
 *   LANE_ALIGNMENT    of every `fe` that the library lays out, in bytes
 *   fe                LANE_WORDS rows of LANES words: word j of lane l is word j*LANES + l. So
 *                     other code may move an element from any lane to any other, word by word.
 *
 * The primitives are those of field/formula.h, and those that are declared below.
 *
 * Bounds. An `fe` is always a kept value: it comes from fz_keep or fe_set_lane, lane by lane. It
 * need not be canonical, but fe_zero_lanes must know every form of zero. No lane affects another.
 * A lane that is spare, or has met a rare case, holds valid elements that lie on no curve, so the
 * bounds must hold for all operands. The checking build asserts them, and every alignment.
 *
 * Scalar multiplications of arrays always run in the lanes. Two more uses are the header's choice:
 *
 *   LANES_CONVERT_CHEAPLY    the lanes pay even if each class enters and leaves them at every step,
 *                            as in sums of arrays and in baby and giant steps
 *   LANES_HOLD_WALKS         it has the last two primitives, so random walks can stay in the lanes
 */
#if !defined(FIELD_TAKES) || !defined(STORED_WORDS) || !defined(LANES) || !defined(LANE_WORDS) || \
    !defined(LANE_ALIGNMENT)
#error "a lane field defines FIELD_TAKES, STORED_WORDS, LANES, LANE_WORDS and LANE_ALIGNMENT"
#endif

_Static_assert(2 <= LANES && LANES <= MAX_LANES && !(LANES & (LANES - 1)),
               "LANES is a power of 2 from 2 to MAX_LANES");
_Static_assert(sizeof(fe) == 8 * LANE_WORDS * LANES, "an `fe` is LANE_WORDS rows of LANES words");
_Static_assert(!(LANE_ALIGNMENT & (LANE_ALIGNMENT - 1)) && LANE_ALIGNMENT >= _Alignof(fe),
               "LANE_ALIGNMENT is a power of 2 that is enough for an `fe`");
_Static_assert(sizeof(fe) % LANE_ALIGNMENT == 0, "every `fe` of an array is aligned");

/* From and to F->words words as a record stores them. Other lanes stay as they are. */
static void fe_set_lane(const hecc_field *F, fe *a, int lane, const u64 *stored);
static void fe_get_lane(const hecc_field *F, u64 *stored, const fe *a, int lane);

/* Bit l is set if lane l is zero. */
static inline unsigned fe_zero_lanes(const hecc_field *F, fe a);

#ifdef LANES_HOLD_WALKS
/* For each lane, the lowest word of the integer that users see. */
static inline void fe_integers(const hecc_field *F, u64 low[LANES], const fe *a);
/* `count` is even. Lane l takes its words from entries[l], where they lie side by side. */
static inline void fe_gather(fe *out, const u64 *const entries[LANES], size_t count);
#endif
