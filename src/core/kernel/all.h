// Defines the set KERNELS, for SP_LANES lanes.
#include "routes.h"
#include "springs.h"

const Kernels KERNELS = {
    KERNELS_NAME,
    {
        [SPRING_KERNEL] = {step_springs, emit_springs},
        [ROUTE_KERNEL] = {step_routes, emit_routes},
    },
};
