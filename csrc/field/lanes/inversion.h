/* What the vector fields share: one inversion for all lanes, none of which may be zero. */

OUTLINE fe fe_invert_lanes(const hecc_field *F, fe a)
{
    u64 value[LANES], prefix[LANES + 1] = {F->one[0]}, inverse;
    for (int l = 0; l < LANES; l++) {
        fe_get_lane(F, &value[l], &a, l);
        F->calls.mul(F, &prefix[l + 1], &prefix[l], &value[l]);
    }
    F->calls.inv(F, &inverse, &prefix[LANES]);
    for (int l = LANES - 1; l >= 0; l--) {
        F->calls.mul(F, &prefix[l], &prefix[l], &inverse);
        F->calls.mul(F, &inverse, &inverse, &value[l]);
        fe_set_lane(F, &a, l, &prefix[l]);
    }
    return a;
}
