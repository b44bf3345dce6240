/* The form that explicit formulas take. A class is an array u_0 ... u_(g-1), v_0 ... v_(g-1) of
 * kept values (see field.h), and an output overlaps no input. */

#define MAX_MIDDLE 8 /* elements that a step carries across its inversion */
#define MAX_STATE 12 /* elements of a class in projective coordinates */

typedef struct {
    fe f[6], h[3];
    bool h2;
} curve;

#define PREPARE(name)                                                            \
    static fe name(const hecc_field *restrict F, UNUSED const curve *restrict C, \
                   fe *restrict middle, const fe *restrict a, UNUSED const fe *restrict b)
#define FINISH(name)                                                                           \
    static void name(const hecc_field *restrict F, UNUSED const curve *restrict C,             \
                     fe *restrict out, UNUSED const fe *restrict middle, const fe *restrict a, \
                     UNUSED const fe *restrict b, fe inverse)
#define NEGATE(name)                                                               \
    static void name(const hecc_field *restrict F, UNUSED const curve *restrict C, \
                     fe *restrict out, const fe *restrict a)

/* An affine step, cut at its inversion, so that a batch can share that. `prepare` returns what is
 * to be inverted, which is zero exactly in the rare cases. A doubling has b = a. */
typedef struct {
    fe (*prepare)(const hecc_field *F, const curve *C, fe *middle, const fe *a, const fe *b);
    void (*finish)(const hecc_field *F, const curve *C, fe *out, const fe *middle, const fe *a,
                   const fe *b, fe inverse);
} step;

typedef struct {
    step add, twice;
    void (*negate)(const hecc_field *F, const curve *C, fe *out, const fe *a);
    step add_point;         /* b is (x + b[0], b[genus]) */
    step forward, backward; /* a plus and minus inf+ - inf-, on a real model */
} formulas;
