/* Inversion and the conversions, for a field that leaves them to F->calls. */

OUTLINE fe fe_inv(const hecc_field *F, fe a)
{
    u64 words[FE_WORDS];
    fe_put(F, words, a);
    F->calls.inv(F, words, words);
    return fe_get(F, words);
}

OUTLINE fe fe_from_integer(const hecc_field *F, const u64 *n)
{
    u64 words[FE_WORDS];
    F->calls.from_integer(F, words, n);
    return fe_get(F, words);
}

OUTLINE void fe_to_integer(const hecc_field *F, u64 *n, fe a)
{
    u64 words[FE_WORDS];
    fe_put(F, words, a);
    F->calls.to_integer(F, n, words);
}
