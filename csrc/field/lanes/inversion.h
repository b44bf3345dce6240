/* What the lane fields share: one inversion for all lanes, none of which may be zero.
 *
 * The calls take a stored a*S for a*S/R in Montgomery's form, where S is F->one: R or 1. So their
 * inverse is R^2/(a*S), and two of their products with S make that S/a. */

OUTLINE fe fe_invert_lanes(const hecc_field *F, fe a)
{
    u64 value[LANES][STORED_WORDS], prefix[LANES][STORED_WORDS] = {{0}}, inverse[STORED_WORDS];
    fe_get_lane(F, prefix[0], &a, 0);
    for (int l = 1; l < LANES; l++) {
        fe_get_lane(F, value[l], &a, l);
        F->calls.mul(F, prefix[l], prefix[l - 1], value[l]);
    }
    F->calls.inv(F, inverse, prefix[LANES - 1]);
    F->calls.mul(F, inverse, inverse, F->one);
    F->calls.mul(F, inverse, inverse, F->one);
    for (int l = LANES - 1; l > 0; l--) {
        F->calls.mul(F, prefix[l], prefix[l - 1], inverse);
        F->calls.mul(F, inverse, inverse, value[l]);
        fe_set_lane(F, &a, l, prefix[l]);
    }
    fe_set_lane(F, &a, 0, inverse);
    return a;
}
