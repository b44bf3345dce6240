/* Batches in vector registers. The build compiles this file once for each field in lanes/, as it
 * does kernel.c. */
#include FIELD

#include "field/lanes/inversion.h"

#include "field/formula.h"
#include "jacobian/group.h"

#define BATCH lanes
#include "jacobian/explicit/batch.inc"

extern const hecc_kernel PASTE(hecc_kernel_, UNIT);

static bool init(hecc_group *G, UNUSED const hecc_spec *spec, arena *A)
{
    return batch_init(G, &PASTE(hecc_kernel_, UNIT), A);
}

const hecc_kernel PASTE(hecc_kernel_, UNIT) = {QUOTE(UNIT), sizeof(fe) / 8, UNIT_CPU, init};
