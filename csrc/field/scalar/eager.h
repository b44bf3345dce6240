/* The elements in flight of contract.h, for a field that reduces every sum at once.
 * It needs fw_set_square(F, &w, a) beside the elements at rest. */

typedef fe fz;
typedef fw fz_sum;

#define fz_load(F, a) ((void)(F), (a))
#define fz_keep(F, a) ((void)(F), (a))
#define fz_store(F, a) ((void)(F), (a))
#define fz_add fe_add
#define fz_sub fe_sub
#define fz_neg fe_neg
#define fz_is_zero fe_is_zero
#define fz_half(F, a) fe_mul(F, a, fe_get(F, (F)->half))
#define fz_sum_start fw_set
#define fz_sum_square fw_set_square
#define fz_sum_add fw_add
#define fz_sum_sub(F, s, a, b) fw_add(F, s, fe_neg(F, a), b)
#define fz_reduce fw_reduce
