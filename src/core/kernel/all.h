// Defines the set KERNELS, for SP_LANES lanes.
#include "animated.h"
#include "chains.h"
#include "pendulums.h"
#include "routes.h"
#include "springs.h"

const Kernels KERNELS = {
    KERNELS_NAME,
    {
        [SPRING_KERNEL] = {step_springs, .emit = emit_springs},
        [ROUTE_KERNEL] = {step_routes, emit_routes, .keeps_time = true},
        [PENDULUM_KERNEL] = {step_pendulums, .emit = emit_pendulums},
        [CHAIN_KERNEL] = {step_chains, .emit = emit_chains},
        [ANIMATED_KERNEL] = {step_animated, .emit = emit_animated},
    },
};
