#include "../batch/for_baseline.h"

#include "chain_kernel.h"
#include "pendulum_kernel.h"
